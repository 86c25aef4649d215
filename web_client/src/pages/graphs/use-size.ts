import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** An element's width and height in pixels: the same array until they change. */
export function useSize(element: RefObject<HTMLElement | null>): number[] {
  const [size, setSize] = useState([600, 240]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize([contentRect.width || 1, contentRect.height || 1]),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
