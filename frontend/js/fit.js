// Tells the CSS how much of the screen the host's header takes, so that the board fits below it.
// It is a classic script because it must run before the board is first drawn.

if (window.customElements && !customElements.get("board-arcade-holder")) {
  class Holder extends HTMLElement {
    static get observedAttributes() {
      return ["data-fitted"];
    }

    connectedCallback() {
      this.setAttribute("data-fitted", "");
      const above = this.getBoundingClientRect().top + scrollY;
      // A game further down is scrolled to, and then has the whole screen.
      if (above > 0 && above < innerHeight / 2) this.style.setProperty("--ba-reserved", `${above}px`);
      else this.style.removeProperty("--ba-reserved");
    }

    /** A library that morphs the page removes that attribute, and the style with it. */
    attributeChangedCallback(name, before, now) {
      if (now === null) Promise.resolve().then(() => this.connectedCallback());
    }
  }
  customElements.define("board-arcade-holder", Holder);
}
