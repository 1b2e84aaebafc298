// Refuses a picture that is too large when it is chosen. Sending it could lose what was typed.

document.addEventListener("DOMContentLoaded", () => {
  for (const upload of document.querySelectorAll("input[data-max-bytes]")) {
    const problem = document.createElement("p");
    problem.className = "errornote";
    problem.setAttribute("role", "alert");
    problem.textContent = upload.dataset.tooLarge;
    upload.addEventListener("change", () => {
      problem.remove();
      if (!(upload.files[0]?.size > Number(upload.dataset.maxBytes))) return;
      upload.value = "";
      upload.closest(".form-row").prepend(problem);
    });
  }
});
