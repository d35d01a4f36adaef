// A file that is dropped anywhere on the page goes to the drop box. The browser would leave the page for it.

/** @import { Outbox } from "./outbox.js" */

const DROP_BOX = '[data-testid="stFileUploader"]';
const PATIENCE_MILLISECONDS = 30_000;

/** @param {Window} area @param {Outbox} outbox */
export function takeDrops(area, outbox) {
  area.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  area.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || !files.length) return;
    event.preventDefault();
    outbox.send({ action: { type: "go-to-drop-box" } });
    void handOver(files);
  });
}

/** @param {File[]} files */
async function handOver(files) {
  const [carrier, began] = [new DataTransfer(), performance.now()];
  for (const file of files) carrier.items.add(file);
  while (performance.now() - began < PATIENCE_MILLISECONDS) {
    await new Promise((waited) => setTimeout(waited, 50));
    const input = document.querySelector(`body:not(.busy) ${DROP_BOX} input`);
    if (!(input instanceof HTMLInputElement)) continue;
    input.files = carrier.files;
    return void input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
