// What is large in a scene comes by address, and is fetched once however many scenes name it.

/** @import { Heavy } from "./scene.js" */

export class Parts {
  /** @type {Map<string, Promise<any>>} */
  fetched = new Map();

  /** @template T @param {Heavy<T> | undefined} part @returns {Promise<T | null>} */
  async get(part) {
    if (typeof part !== "string") return part ?? null;
    if (!this.fetched.has(part)) {
      const loading = fetch(part).then((response) => response.json());
      loading.catch(() => this.fetched.delete(part));
      this.fetched.set(part, loading);
    }
    return this.fetched.get(part);
  }

  /** @param {unknown[]} parts */
  keepOnly(parts) {
    for (const url of this.fetched.keys()) if (!parts.includes(url)) this.fetched.delete(url);
  }
}
