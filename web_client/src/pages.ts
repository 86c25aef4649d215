/** The app's pages. A new one is a folder in `pages/`, a line here and a route in the server. */

import type { ComponentType } from "preact";

export interface Page {
  path: string;
  title: string;
  /** A page with a tab is listed in the top bar and shown under it; one without stands alone. */
  tab: boolean;
  load(): Promise<{ default: ComponentType }>;
}

export const PAGES: readonly Page[] = [
  { path: "/", title: "Stage", tab: true, load: () => import("./pages/stage/StagePage") },
  { path: "/studio", title: "Studio", tab: true, load: () => import("./pages/studio/StudioPage") },
  { path: "/lab", title: "Lab", tab: true, load: () => import("./pages/lab/LabPage") },
  {
    path: "/library",
    title: "Library",
    tab: true,
    load: () => import("./pages/library/LibraryPage"),
  },
  { path: "/graphs", title: "Graphs", tab: true, load: () => import("./pages/graphs/GraphsPage") },
  { path: "/match", title: "Match", tab: true, load: () => import("./pages/match/MatchPage") },
  { path: "/league", title: "League", tab: true, load: () => import("./pages/league/LeaguePage") },
  { path: "/camera", title: "Camera", tab: false, load: () => import("./pages/camera/CameraPage") },
  { path: "/view", title: "View", tab: false, load: () => import("./pages/view/ViewPage") },
];

export function pageAt(path: string): Page {
  return PAGES.find((page) => page.path === path.replace(/(.)\/$/, "$1")) ?? PAGES[0];
}
