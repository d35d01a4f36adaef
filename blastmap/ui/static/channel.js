// The socket to the server. What was not answered before a break is sent again after it.

/** @import { Look, Scene } from "../../render/map/static/scene.js" */
/** @import { Outbox, Request } from "./outbox.js" */

/**
 * @typedef {{scene: Scene, done: number, revision: number, campaign: string, query: string,
 *   files: {name: string, url: string}[], window: string | null}} Answer
 * @typedef {{answered: (answer: Answer, settled: Request[]) => void, lost: () => void}} Listener
 */

const RECONNECT_MILLISECONDS = 500;

export class Channel {
  key = "";
  /** @type {WebSocket | null} */
  socket = null;
  /** The last action sent on this socket. */
  sent = 0;
  /** The last key that the server answered to. */
  knownKey = "";

  /**
   * @param {string} root
   * @param {Outbox} outbox
   * @param {Listener} listener
   */
  constructor(root, outbox, listener) {
    this.root = root.replace("http", "ws");
    this.outbox = outbox;
    this.listener = listener;
    outbox.listeners.add(() => this.flush());
  }

  /** @param {string} key */
  connect(key) {
    const address = new URL(`channels/${key}`, this.root);
    if (this.knownKey && this.knownKey !== key) {
      address.searchParams.set("query", location.search.slice(1));
      address.searchParams.set("done", String(this.outbox.answered));
    }
    this.socket?.close();
    const socket = new WebSocket(address);
    Object.assign(this, { key, socket, sent: 0 });
    socket.onopen = () => this.flush();
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data), key);
    socket.onclose = () => {
      setTimeout(() => {
        if (this.socket !== socket) return;
        this.listener.lost();
        this.connect(key);
      }, RECONNECT_MILLISECONDS);
    };
  }

  /** A view is not an action: it has no number, and gets no answer. @param {Look} look */
  tell(look) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(look));
  }

  /** One batch is under way at a time, so that a slow answer is not followed by a queue of them. */
  flush(evenIfBusy = false) {
    const { waiting, answered, count } = this.outbox;
    if (this.socket?.readyState !== WebSocket.OPEN || !waiting.length) return;
    if (this.sent > answered && !evenIfBusy) return;
    this.socket.send(JSON.stringify(waiting));
    this.sent = count;
  }

  /**
   * @param {Answer} answer
   * @param {string} key
   */
  receive(answer, key) {
    if (key !== this.key) return;
    this.knownKey = key;
    const settled = this.outbox.settle(answer.done);
    this.flush();
    this.listener.answered(answer, settled);
  }
}
