/** Which match the page shows: a dropped one, the one that the address names, or the best on offer. */

import { useEffect, useRef, useState } from "preact/hooks";
import { address, navigate } from "../../ui/router";
import { useStore } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import { call } from "../../wire/api";
import { CAMERAS, type CameraName } from "./director/cameras";
import type { Channel, LiveMatch } from "./live/live";
import { EXHIBITION, fetchLog, KEPT, readFiles } from "./logs";
import { change, Viewing } from "./viewing";

const DROPPED_ADDRESS = "/match?file";

/** A live match or a log; null to keep what is on show. */
function useWanted(
  channel: Channel,
  asked: URLSearchParams,
  shown: Viewing | null,
): LiveMatch | string | null {
  const [onAir, live, lost] = [
    useStore(channel.onAir),
    useStore(channel.match),
    useStore(channel.lost),
  ];
  const log = asked.get("log");
  const unheard = !onAir && !lost;
  const invited = useRef(false);
  useEffect(() => {
    if (invited.current || !onAir) return;
    invited.current = true;
    // A viewer without the token is refused, and waits for the owner's match.
    if (onAir.state === "idle" && !log && !onAir.featured)
      call("POST", "match", {}).catch(() => {});
  }, [onAir]);

  if (log) return log === live?.fixture.log ? live : unheard && log.startsWith(KEPT) ? null : log;
  if (unheard || (shown && asked.has("file"))) return null;
  if (asked.has("live")) return live ?? (shown ? null : EXHIBITION);
  if (onAir?.featured) return onAir.featured;
  const settledIn = shown?.log === EXHIBITION && shown.touched;
  return live && !settledIn ? live : EXHIBITION;
}

export function useViewing(channel: Channel) {
  const at = useStore(address);
  const asked = new URLSearchParams(at.split("?").slice(1).join("?"));
  const [viewing, setViewing] = useState<Viewing | null>(null);
  const [problem, setProblem] = useState("");
  const wanted = useWanted(channel, asked, viewing);

  useEffect(() => {
    if (!wanted) return;
    let current = true;
    const show = (opened: Viewing) => {
      if (!current) return;
      const [t, camera] = [Number(asked.get("t") ?? Number.NaN), asked.get("camera") ?? ""];
      if (t >= 0) opened.seek(t);
      if (Object.keys(CAMERAS).includes(camera)) change({ camera: camera as CameraName });
      setViewing(opened);
    };
    const fail = ({ message }: Error) => {
      if (!current) return;
      setViewing(null);
      setProblem(`The match was not opened: ${message}`);
    };
    setProblem("");
    if (typeof wanted !== "string") show(new Viewing(wanted.timeline, wanted.fixture.log, wanted));
    else fetchLog(wanted).then((timeline) => show(new Viewing(timeline, wanted)), fail);
    return () => {
      current = false;
    };
  }, [wanted]);

  async function openFiles(files: File[]): Promise<void> {
    const timeline =
      files.length && (await attempt(`${files[0].name} was not opened`, readFiles(files)));
    if (!timeline) return;
    await navigate(DROPPED_ADDRESS);
    setProblem("");
    setViewing(new Viewing(timeline, null));
  }
  return { viewing, problem, openFiles };
}
