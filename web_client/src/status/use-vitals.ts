import { useEffect, useState } from "preact/hooks";
import { call } from "../wire/api";
import type { Vitals } from "../wire/messages";

const EVERY_MS = 1000;

/** Fetched only while it is shown. With a `trouble`, the vitals are the last that came. */
export function useVitals(): { vitals?: Vitals; trouble?: string } {
  const [got, set] = useState<{ vitals?: Vitals; trouble?: string }>({});
  useEffect(() => {
    let [wanted, timer] = [true, 0];
    async function ask() {
      if (!document.hidden) {
        await call<Vitals>("GET", "metrics").then(
          (vitals) => wanted && set({ vitals }),
          ({ message }: Error) => wanted && set((old) => ({ ...old, trouble: message })),
        );
      }
      if (wanted) timer = window.setTimeout(ask, EVERY_MS);
    }
    void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, []);
  return got;
}
