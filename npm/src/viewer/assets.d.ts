// What the bundler supplies.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.md" {
  const text: string;
  export default text;
}

// The script that the core puts in every page.
declare module "#page" {
  /** Makes a view answer to the pointer and the keys. Gives a function that replaces its content. */
  export function connect(root: HTMLElement): (html: string) => void;
}
