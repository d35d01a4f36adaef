// The one order of this tab's actions: whatever has been typed goes before what is done next.

/**
 * @typedef {{type: string, [key: string]: unknown}} Action
 * @typedef {{action: Action, control?: string, was?: string, drawn?: number}} Message
 * @typedef {Message & {sender: string, number: number}} Request
 * @typedef {{commit: () => void, companion?: string}} Typing
 */

export class Outbox {
  sender = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  count = 0;
  /** @type {Request[]} Sent or waiting to be, and not yet answered. */
  waiting = [];
  /** @type {Set<Typing>} The fields that hold text which has not been sent. */
  typing = new Set();
  /** Called when there is more to send, or something has been typed. */
  listeners = new Set(/** @type {(() => void)[]} */ ([]));

  get answered() {
    return this.count - this.waiting.length;
  }

  /** @param {(field: Typing) => boolean} spares */
  commitTyping(spares = () => false) {
    for (const field of this.typing) if (!spares(field)) field.commit();
  }

  /**
   * @param {Message} message
   * @returns {number} Its number.
   */
  send(message) {
    this.commitTyping(({ companion }) => companion !== undefined && companion === message.control);
    return this.add(message);
  }

  /** @param {Message} message */
  add(message) {
    this.waiting.push({ ...message, sender: this.sender, number: ++this.count });
    this.announce();
    return this.count;
  }

  /**
   * @param {number} done
   * @returns {Request[]} Those that have now been answered.
   */
  settle(done) {
    return this.waiting.splice(0, this.waiting.filter(({ number }) => number <= done).length);
  }

  announce() {
    for (const listener of this.listeners) listener();
  }
}
