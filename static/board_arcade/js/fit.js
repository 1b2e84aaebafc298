// Tells the CSS how much of the screen the host's header takes, so that the board fits below it.
// It is a classic script because it must run before the board is first drawn.

(function (holder) {
  // Older browsers cannot tell the CSS that scripts are on.
  holder.setAttribute("data-scripted", "");
  var above = holder.getBoundingClientRect().top + window.pageYOffset;
  // A game further down is scrolled to, and then has the whole screen.
  if (above > 0 && above < 0.45 * window.innerHeight) holder.style.setProperty("--ba-reserved", above + "px");
})(document.currentScript.parentNode);
