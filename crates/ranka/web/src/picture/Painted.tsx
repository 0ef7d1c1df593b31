import { useLayoutEffect, useRef } from "preact/hooks";

/** Shows a canvas or a video that was made elsewhere. */
export function Painted({ picture }: { picture: HTMLCanvasElement | HTMLVideoElement }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(picture), [picture]);
  return <div ref={holder} class="painted" />;
}
