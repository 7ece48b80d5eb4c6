// A drop or a paste anywhere on the page.

const NOT_TEXT = ["button", "checkbox", "file", "radio", "range"];

/** A paste into a field is that field's, and one into a dialog is not for the page behind it. */
function isForAnother(event: ClipboardEvent, own: HTMLElement): boolean {
  const path = event.composedPath();
  const [target] = path;
  const takesText =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && !NOT_TEXT.includes(target.type)) ||
    (target instanceof HTMLElement && target.isContentEditable);
  return target !== own && (takesText || path.some((each) => each instanceof HTMLDialogElement));
}

/** `field` is the page's own place for a paste. */
export function listenForCaptures(
  field: HTMLElement,
  onFiles: (files: File[]) => void,
  onText: (text: string) => void,
): void {
  // A file that is dropped beside the zone would otherwise replace the page.
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
  document.addEventListener("paste", (event) => {
    if (isForAnother(event, field)) return;
    // Copied cells come with a picture of themselves, and a copied file with its name as text.
    const files = [...(event.clipboardData?.files ?? [])].filter(({ type }) => !type.startsWith("image/"));
    const text = event.clipboardData?.getData("text") ?? "";
    if (files.length === 0 && !text.trim()) return;
    // A paste is a whole capture. Added to the last in the field, it would make one that never was.
    event.preventDefault();
    if (files.length > 0) onFiles(files);
    else onText(text);
  });
}
