// Where Streamlit hands over: it calls `draw` for the map and for each row, at every run.

/** @import { RowData, TableData } from "./rows.js" */
import { Host } from "./host.js";
import { Rows } from "./rows.js";

/** @typedef {{part: "map", channel: string, revision: number}} MapData */

/** @type {{host: Host, rows: Rows} | undefined} These outlive components, and the server too. */
let page;

/**
 * @param {{parentElement: HTMLElement, data: MapData | RowData | TableData,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 * @param {string} root The address under which blastmap's own routes are.
 */
export function draw({ parentElement, data, setTriggerValue }, root) {
  if (!page) {
    const host = new Host(root);
    page = { host, rows: new Rows(host.outbox) };
  }
  if (data.part === "map") page.host.draw(parentElement, data, () => setTriggerValue("changed", true));
  else if (data.part === "row") page.rows.drawRow(parentElement, data);
  else page.rows.drawTable(parentElement, data);
}
