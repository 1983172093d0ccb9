// Quotes a user's text for a command line that the user may paste into a POSIX shell.

/** Text in which no character means anything to a shell. */
const PLAIN = /^[\w.+-][\w.+=-]*$/;
/** Characters that a terminal would act on or hide, so that they cannot be printed as they are. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}]/u;
/** What is escaped inside $'...': those, the quote and the backslash. */
const ESCAPED = /[\p{C}\p{Zl}\p{Zp}'\\]/gu;

/** Returns one word, all of it visible, that a shell reads as exactly this text. */
export function shellQuote(text: string): string {
  if (PLAIN.test(text)) return text;
  // No quote is left inside, so a shell too old for $'...' still reads all of it as text.
  if (INVISIBLE.test(text)) return `$'${text.replace(ESCAPED, octalEscapes)}'`;
  // Nothing is special between single quotes. A single quote itself goes between double ones.
  return `'${text.replaceAll("'", `'"'"'`)}'`;
}

/** An octal escape ends after three digits, so it cannot take in a digit that follows. */
function octalEscapes(character: string): string {
  const bytes = new TextEncoder().encode(character);
  return Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}
