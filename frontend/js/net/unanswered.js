/** The seed and the action that the server has not answered. Sending either twice does no harm. */
export class Unanswered {
  seed = null;
  action = null;

  get commands() {
    return [this.seed, this.action].filter(Boolean);
  }

  /** Returns whether `command` is one that is worth sending again. */
  keep(command) {
    if (command.do === "seed") this.seed = command;
    else if ("after" in command) this.action = command;
    return this.commands.includes(command);
  }

  hear({ stage, after }) {
    if (stage !== "lobby" && stage !== "seeding") this.seed = null;
    if (stage === "over" || after > this.action?.after) this.action = null;
  }

  clear() {
    this.seed = this.action = null;
  }
}
