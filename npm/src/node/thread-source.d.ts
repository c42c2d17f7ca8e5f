declare module "#thread-source" {
  /** `thread-main.ts` as one script. As text, it needs no file of its own in a bundle. */
  const source: string;
  export default source;
}
