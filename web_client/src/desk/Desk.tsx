/** What surrounds each page with a tab: the bar, the camera, the side panels and dropped files. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Page } from "../pages";
import { StatusPanel } from "../status/StatusPanel";
import { Button } from "../ui/Button";
import { Question } from "../ui/Question";
import { useShortcuts } from "../ui/shortcuts";
import { useStore } from "../ui/store";
import { Toasts } from "../ui/Toasts";
import { useShowState } from "../ui/use-show";
import { useWatchOnly } from "../ui/use-watch-only";
import { useActionKeys } from "./actions";
import { CameraCorner } from "./CameraCorner";
import { DropZone } from "./DropZone";
import { FacePanel } from "./FacePanel";
import { SettingsPanel } from "./SettingsPanel";
import { SharePanel } from "./SharePanel";
import { openPanel, watchOnly } from "./state";
import { TakesPanel } from "./TakesPanel";
import { TopBar } from "./TopBar";
import "./desk.css";
import "./panels.css";
import "./beside-panel.css";

const PANELS = {
  Settings: SettingsPanel,
  Takes: TakesPanel,
  Share: SharePanel,
  Face: FacePanel,
  Status: StatusPanel,
};

export function Desk({ page, children }: { page: Page; children: ComponentChildren }) {
  const watching = useWatchOnly(useShowState().link);
  const name = useStore(openPanel);
  const Panel = name && PANELS[name];
  useEffect(() => watchOnly.set(watching), [watching]);
  useShortcuts(({ key }) => {
    if (key === "Escape") openPanel.set(null);
    if (key.toLowerCase() === "v" && !watching) openPanel.set(name === "Status" ? null : "Status");
  });
  useActionKeys();
  return (
    <>
      <TopBar current={page} panels={!watching} />
      <div class="desk">
        {Panel && (
          <aside aria-label={name}>
            <header>
              <h2>{name}</h2>
              <Button icon="close" label="Close" look="quiet" onClick={() => openPanel.set(null)} />
            </header>
            <Panel />
          </aside>
        )}
        <main>
          {!watching && <CameraCorner />}
          {children}
          <Toasts />
        </main>
      </div>
      <DropZone />
      <Question />
    </>
  );
}
