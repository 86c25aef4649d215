/** The routes of docs/reference/league-page.md. */

import { call, query, request, upload } from "../../wire/api";
import type * as wire from "../../wire/messages";
import type { CoachDesk, Orders, Preview } from "../../wire/messages";

/** Settings by the guide's names. A choice is a word. */
export type Settings = Record<string, string | number | null>;

/** A group of orders, such as the tactics, to be read by the guide's names. */
export const byName = (group: object) => group as Settings;

export type Kind = wire.Rules["kind"];

const json = async <Answer>(path: string, init?: RequestInit): Promise<Answer> =>
  (await request(path, init)).json();

export const anybody = {
  list: (search: string) => json<wire.LeagueList>(`/leagues/${query({ search })}`),
  news: (league: number) => json<wire.LeagueNews>(`/leagues/${league}`),
  standings: (id: number) => json<wire.LeagueStandings>(`/leagues/competitions/${id}`),
  club: (club: number) => json<wire.ClubSheet>(`/leagues/clubs/${club}`),
  guide: () => json<wire.CoachGuide>("/leagues/guide"),
};

function asCoach<Answer>(secret: string, method: string, path: string, orders?: Orders) {
  const headers = { "X-Coach-Secret": secret, "Content-Type": "application/json" };
  return json<Answer>(path, { method, headers, body: orders && JSON.stringify(orders) });
}

export const coach = {
  desk: (secret: string) => asCoach<CoachDesk>(secret, "GET", "/coach"),
  preview: (secret: string, orders: Orders) =>
    asCoach<Preview>(secret, "POST", "/coach/preview", orders),
  save: (secret: string, orders: Orders) => asCoach<Orders>(secret, "PUT", "/coach/orders", orders),
};

export const owner = {
  sample: () => call<wire.LeagueList>("POST", "leagues/sample"),
  start: (name: string) => call<wire.LeagueMade>("POST", "leagues", { name }),
  statistics: (file: File, league?: number) =>
    upload<wire.LeagueMade>(`leagues/statistics${query({ file: file.name, league })}`, file),
  play: (league: number) => call<wire.LeagueNews>("POST", `leagues/${league}/round`),
  draw: (league: number, kind: Kind) =>
    call<wire.LeagueNews>("POST", `leagues/${league}/competitions`, { kind }),
  invite: (club: number, name: string) =>
    call<wire.CoachSecret>("POST", `leagues/clubs/${club}/coach`, { name }),
  release: (club: number) => call<wire.ClubSheet>("DELETE", `leagues/clubs/${club}/coach`),
};

export const broadcastOf = ({ id }: wire.Fixture) => `/match?log=/leagues/logs/${id}.match`;
