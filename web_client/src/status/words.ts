/** What the panel calls things, and how it writes their numbers. */

import type { DelayStage } from "../wire/messages";

/** Cool before the server has a frame, warm while it works on it, green on the way out. */
export const STAGES: Record<DelayStage, { name: string; colour: string; about: string }> = {
  source: { name: "Source", colour: "#7186d9", about: "From the frame's own time to its arrival" },
  tracking: { name: "Tracking", colour: "#6fb9f0", about: "Finding the performer in a picture" },
  waiting: { name: "Waiting", colour: "#b39df0", about: "Until the performer's thread takes it" },
  labeling: { name: "Labeling", colour: "#ee9cc4", about: "Naming markers, solving the skeleton" },
  mapping: { name: "Mapping", colour: "#ffc27d", about: "Smoothing, posing and cloth" },
  encoding: { name: "Encoding", colour: "#f1e6a8", about: "Packing the poses as bytes" },
  handover: { name: "Handover", colour: "#5aa9a4", about: "Until the server is free to send" },
  fan_out: { name: "Fan-out", colour: "#74e0a7", about: "Writing it to every viewer" },
};

/** Where frames are dropped, and what helps. */
export const PLACES: Record<string, [name: string, advice: string]> = {
  tracking: ["Pictures not tracked", "Track fewer parts, or close programs."],
  mapping: ["Frames not mapped", "A take still keeps them all."],
  sending: ["Poses not sent", "For a crowd, add a relay."],
  viewers: ["Missed by slow viewers", "Nobody else waits for them."],
};

export const REASONS: Record<string, string> = {
  other_site: "From another site",
  token: "Without the token",
  wrong_secret: "Wrong token or link",
  too_large: "Too large",
  request_rate: "Too many requests",
  connections: "Too many connections",
  too_slow: "Too slow",
};

/** 0.04, 1.2 or 35. */
export function milliseconds(ms: number): string {
  return ms < 0.005 ? "<0.01" : ms.toFixed(ms < 0.995 ? 2 : ms < 9.95 ? 1 : 0);
}

/** 12, 4,200 or 1.3 M. */
export function count(value: number): string {
  return value < 1e6 ? Math.round(value).toLocaleString("en") : `${(value / 1e6).toFixed(1)} M`;
}
