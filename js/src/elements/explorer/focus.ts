// Keeps the keyboard's place when the control that had the focus is drawn anew, or goes.

function findControl(host: HTMLElement, name: string | undefined): HTMLElement | undefined {
  if (!name) return undefined;
  const selector = `[data-control="${CSS.escape(name)}"] :is(input, select, button)`;
  return host.shadowRoot?.querySelector<HTMLElement>(selector) ?? undefined;
}

function isUsable(element: Element): boolean {
  return element.isConnected && !element.closest("[inert]");
}

export class FocusKeeper {
  /** What had the focus. It is remembered for as long as there is nowhere to put the focus. */
  #last: HTMLElement | undefined;
  #group: Element | null | undefined;

  beforeRender(host: HTMLElement): void {
    const active = host.shadowRoot?.activeElement as HTMLElement | null;
    if (!active) return;
    this.#last = active;
    this.#group = active.closest("[role=group], .notes");
  }

  /** `wanted` names a control to take the user to. */
  afterRender(host: HTMLElement, wanted: string | undefined): void {
    const control = findControl(host, wanted);
    if (control) {
      const panel = control.closest("details");
      if (panel) panel.open = true;
      // A field is for the user to fill in, so it must be in view. A button only holds the keyboard's place.
      control.focus({ preventScroll: control.matches("button") });
    }
    const last = this.#last;
    if (!last) return;
    const active = host.shadowRoot?.activeElement;
    const isLost = active ? !isUsable(active) : document.activeElement === document.body;
    const successor = isLost ? this.#successor(host, last) : undefined;
    successor?.focus({ preventScroll: true });
    if (successor || !isLost) this.#last = undefined;
  }

  /** The same control, or else a neighbour, or else the step's heading. */
  #successor(host: HTMLElement, last: HTMLElement): HTMLElement | undefined {
    if (last.isConnected) return isUsable(last) ? last : undefined;
    const candidates = [
      findControl(host, last.closest<HTMLElement>("[data-control]")?.dataset.control),
      Array.from(this.#group?.querySelectorAll("button") ?? []).at(-1),
      host.shadowRoot?.querySelector<HTMLElement>("h2[tabindex]") ?? undefined,
    ];
    return candidates.find((candidate) => candidate && isUsable(candidate));
  }
}
