// For the files in a folder and in an archive alike.

/** Hidden files, and what operating systems leave behind. */
export function isClutter(name: string): boolean {
  return /^(?:\.(?!\.?$)|(?:thumbs\.db|desktop\.ini|__macosx)$)/i.test(name);
}

let collator: Intl.Collator | undefined;

/** Puts 2 before 10. */
export function byName(a: string, b: string): number {
  return (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);
}
