import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";

/** A browser refuses in a frame without permission, and has no clipboard on a page that is not secure. */
async function copy(text: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    return "The browser did not allow copying. Select the text, and copy it by hand.";
  }
}

/** A button that copies the text, and says whether that worked. What it said goes when the text changes. */
export function copyButton(text: string, label = "Copy"): TemplateResult {
  const onClick = async (event: Event): Promise<void> => {
    const outcome = (event.currentTarget as Element).nextElementSibling as Element;
    outcome.textContent = await copy(text);
  };
  const button = html`<button class="quiet" @click=${onClick}>${label}</button><small aria-live="polite"></small>`;
  return html`${keyed(text, button)}`;
}
