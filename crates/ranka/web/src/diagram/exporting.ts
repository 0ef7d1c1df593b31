/** Takes a diagram out of the page: as a file, to the clipboard, or to the printer. */

/** Of a PNG's pixels to the SVG's: about 300 to the inch on a 19x19 board 11 cm wide. */
const PNG_SCALE = 2;

export const svgBlob = (svg: string) => new Blob([svg], { type: "image/svg+xml" });

export async function pngOf(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svgBlob(svg)) });
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: "image/png" });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Says whether it could. `within` must not be behind a dialog. */
export async function copyText(text: string, within: Element): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain http has no clipboard API.
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), {
      value: text,
      className: "unseen",
    });
    within.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/**
 * Shows the page that Ranka made for printing inside an element. The content policy allows no
 * frame and no style element, so its rules are adopted by a shadow tree.
 */
export function showPrintout(host: HTMLElement, html: string): void {
  const [, rules = "", content = ""] = /<style>(.*?)<\/style>(.*)/s.exec(html) ?? [];
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.innerHTML = content;
}

/** While this is in the page, it is all that is printed. The returned function takes it out. */
export function offerToPrinter(html: string): () => void {
  const host = Object.assign(document.createElement("div"), { className: "to-print" });
  showPrintout(host, html);
  document.body.append(host);
  return () => host.remove();
}
