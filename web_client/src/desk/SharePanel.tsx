/** Addresses for a streaming program and for other devices. */

import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { attempt, tell } from "../ui/Toasts";
import { useShowState } from "../ui/use-show";
import { listLinks } from "../wire/api";
import type { Links } from "../wire/messages";
import { useSelected } from "./state";

const USES = [
  ["camera", "A phone as the camera", "Scan this, and accept the certificate once."],
  ["view", "For the audience", "It can only watch."],
  ["control", "Remote control", "Whoever has this link runs the show."],
] as const;

export function SharePanel() {
  const [links, setLinks] = useState<Links | null>(null);
  const performer = useSelected();
  useEffect(() => {
    void attempt("The links are unknown", listLinks(performer?.id).then(setLinks));
  }, [performer?.id, performer?.source]);

  // A code that carries the token is folded unless it is waited for: this window may be on air.
  const status = useShowState().status?.performers.find(({ id }) => id === performer?.id);
  const unfolded = links?.camera && !status?.rate ? "camera" : "view";
  const overlay = `${location.origin}/view?transparent=1`;
  return (
    <>
      {USES.map(([use, title, note]) => {
        const link = links?.[use];
        return (
          link && (
            <details key={use} class="card" open={use === unfolded}>
              <summary>{title}</summary>
              <img class="qr" src={link.qr} alt={`QR code: ${title}`} />
              <p class="aside-note">{note}</p>
              <Address url={link.url} />
            </details>
          )
        );
      })}
      {links && !links.view && (
        <section class="card">
          <h3>Phones and other computers</h3>
          <p class="aside-note">
            To use a phone as the camera, or let others on your network watch, start the server
            with:
          </p>
          <code>bunraku serve --lan</code>
        </section>
      )}
      <section class="card">
        <h3>On air with OBS</h3>
        <p class="aside-note">
          Add a Browser source with this address. It shows the characters on a clear background.
        </p>
        <Address url={overlay} />
      </section>
    </>
  );
}

function Address({ url }: { url: string }) {
  const copy = async () => {
    await navigator.clipboard.writeText(url);
    tell({ text: "Copied." });
  };
  return (
    <div class="setting">
      <input aria-label="Address" readOnly value={url} onFocus={(e) => e.currentTarget.select()} />
      <Button onClick={() => attempt("It was not copied", copy())}>Copy</Button>
    </div>
  );
}
