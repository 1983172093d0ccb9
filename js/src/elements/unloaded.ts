// What the elements say when their own code does not arrive. It must not need that code, and so uses no Lit.

/** A judgement: the code is small, so even a slow connection brings it within this time. */
const OVERDUE_SECONDS = 30;

export const UNLOADED = "The code for this part of the page did not arrive. Check the connection.";
/** A browser may remember a module that failed for as long as the page is open. */
export const RELOAD = "Reload the page to try again";

/** Calls `onOverdue` if the code is slow to come. It is still used if it comes after that. */
export function awaitCode<T>(code: Promise<T>, onOverdue: () => void): Promise<T> {
  const timer = setTimeout(onOverdue, 1000 * OVERDUE_SECONDS);
  return code.finally(() => clearTimeout(timer));
}

/** Puts a notice in each element of the page, none of which is defined. Returns the notices. */
export function showUnloaded(): HTMLElement[] {
  const elements = document.querySelectorAll("importances-chart, importances-explorer, importances-lesson");
  return [...elements].map((element) => {
    const button = Object.assign(document.createElement("button"), { textContent: RELOAD });
    button.addEventListener("click", () => location.reload());
    const notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    notice.append(UNLOADED, " ", button);
    (element.shadowRoot ?? element.attachShadow({ mode: "open" })).replaceChildren(notice);
    return notice;
  });
}
