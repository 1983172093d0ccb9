// The pages for iframes. Each holds one element, whose attributes come from the address.

import "importances/elements";

const asked = new URLSearchParams(location.search);
const element = document.querySelector("main > *") as HTMLElement;
for (const name of ["topic", "src", "target", "show", "metric", "exclude", "top", "options"]) {
  const value = asked.get(name);
  if (value !== null) element.setAttribute(name, value);
}
const theme = asked.get("theme");
if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
