/** Where on the page the user is, which the address keeps, and what is fetched for it. */

import { useEffect, useState } from "preact/hooks";
import { address, navigate } from "../../ui/router";
import { Store, useStore } from "../../ui/store";

const KEY = "league-coach";

export interface Place {
  league?: number;
  competition?: number;
  club?: number;
}

/** The coach's secret. It outlasts a look at the table, whose address is fit to share. */
export const secret = new Store(sessionStorage.getItem(KEY) ?? "");
/** It grows when this page has changed something, so that it is fetched at once. */
export const changes = new Store(0);
export const changed = () => changes.set(changes.value + 1);

function keepSecret(text: string): void {
  sessionStorage.setItem(KEY, text);
  secret.set(text);
}

export const coachAddress = (text: string) => `/league?coach#${text}`;

export function addressOf(place: Place): string {
  const given = Object.entries(place).filter(([, id]) => id);
  return `/league?${given.map(([key, id]) => `${key}=${id}`).join("&")}`;
}

export const go = (place: Place) => navigate(addressOf(place));

export function usePlace(): Place & { coaching: boolean } {
  const now = useStore(address);
  const asked = new URL(now, location.href).searchParams;
  const coaching = asked.has("coach");
  useEffect(() => {
    const read = () => {
      const given = /^#([\w-]+)/.exec(location.hash);
      if (given && coaching) keepSecret(given[1]);
    };
    read();
    window.addEventListener("hashchange", read);
    return () => window.removeEventListener("hashchange", read);
  }, [now]);
  const id = (key: string) => Number(asked.get(key)) || undefined;
  return { league: id("league"), competition: id("competition"), club: id("club"), coaching };
}

interface Fetched<Value> {
  value?: Value;
  trouble?: string;
}

/** The answer about `subject`. It is asked again when `when` changes, and the old one stays meanwhile. */
export function useFetched<Subject, Value>(
  subject: Subject | undefined,
  fetchIt: (subject: Subject) => Promise<Value>,
  when: unknown[] = [],
): Fetched<Value> {
  const [got, set] = useState<Fetched<Value> & { subject?: Subject }>({});
  useEffect(() => {
    if (subject === undefined) return;
    let wanted = true;
    fetchIt(subject).then(
      (value) => wanted && set({ subject, value }),
      ({ message: trouble }: Error) =>
        wanted && set((old) => ({ ...(old.subject === subject && old), subject, trouble })),
    );
    return () => {
      wanted = false;
    };
  }, [subject, ...when]);
  return got.subject === subject ? got : {};
}

/** A number that grows every `ms` while the page is in sight. */
export function useBeat(ms: number): number {
  const [beat, set] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || set((now) => now + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return beat;
}
