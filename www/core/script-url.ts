// Stands in for `import.meta.url` in the classic script.
export const scriptUrl: string = (document.currentScript as HTMLScriptElement | null)?.src || document.baseURI;
