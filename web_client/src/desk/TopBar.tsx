import { useEffect, useRef } from "preact/hooks";
import { PAGES, type Page } from "../pages";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import logo from "../ui/logo.svg";
import { Link } from "../ui/router";
import { useStore } from "../ui/store";
import { useShowState } from "../ui/use-show";
import { clock } from "../ui/words";
import { openPanel, type PanelName, watchOnly } from "./state";

const PANELS: [PanelName, IconName, key?: string][] = [
  ["Status", "stretch", "V"],
  ["Takes", "takes"],
  ["Settings", "sliders"],
  ["Share", "phone"],
];
const OWNERS_PAGES = ["/studio", "/lab", "/library", "/graphs"];

export function TopBar({ current, panels }: { current: Page; panels: boolean }) {
  const open = useStore(openPanel);
  const hidden = useStore(watchOnly) ? OWNERS_PAGES : [];
  const recording = useShowState().status?.recording;
  const tabs = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone the tabs slide.
    const shown = tabs.current?.querySelector("[aria-current]");
    shown?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);
  return (
    <header class="top-bar">
      <span class="brand">
        <img src={logo} alt="" width="22" height="22" />
        <span>Bunraku</span>
      </span>
      <nav ref={tabs} aria-label="Pages">
        {PAGES.filter(({ tab, path }) => tab && !hidden.includes(path)).map((page) => (
          <Link
            key={page.path}
            href={page.path}
            aria-current={page === current ? "page" : undefined}
          >
            {page.title}
          </Link>
        ))}
      </nav>
      <div class="row tools">
        {recording && current.path !== "/" && (
          <span class="state lost" title="Recording. Press R to stop.">
            {clock(recording.seconds)}
          </span>
        )}
        {panels &&
          PANELS.map(([name, icon, key]) => (
            <Button
              key={name}
              icon={icon}
              label={name}
              title={key && `${name} (${key})`}
              shortcut={key}
              look="quiet"
              expanded={open === name}
              onClick={() => openPanel.set(open === name ? null : name)}
            >
              {name}
            </Button>
          ))}
        <a class="button quiet" href="/view" target="_blank" rel="noopener" title="Audience view">
          <Icon name="open" />
          <span>Audience view</span>
        </a>
      </div>
    </header>
  );
}
