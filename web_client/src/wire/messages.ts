// Generated from server/messages by scripts/generate_types.py. Do not edit.

export const PROTOCOL = 1;

export const MOST_ACTS = 50;

/** One of a character's example animations, at 30 frames a second. */
export interface Move {
  name: string;
  frames: number;
  /** Whether it ends where it begins, so that a cyclic gesture can drive it. */
  loops: boolean;
}

/** What the values of a rig's pose stand for. Nodes and targets count as in its GLB. */
export interface RigChannels {
  /** Nodes with a rotation. */
  turning: number[];
  /** Nodes with a translation. */
  sliding: number[];
  /** A node, and a morph target of its mesh. */
  morphs: [number, number][];
}

/** A character that can be on stage. Lengths are in its own units. */
export interface CastMember {
  id: number;
  name: string;
  /** Its files are /shapes/SHAPE.glb and, for a mesh, /shapes/SHAPE.basis. */
  shape: string;
  /** The height of the ground that it stands on. */
  floor: number;
  /** With `high`, the box around its rest pose. */
  low: [number, number, number];
  high: [number, number, number];
  /** Whether its examples taught it to travel. */
  walks: boolean;
  /** Until it is, it only idles. */
  taught: boolean;
  moves: Move[];
  /** Only a puppet needs teaching. */
  kind: "puppet" | "humanoid" | "head" | "prop";
  /** Null for a mesh. */
  rig?: RigChannels | null;
  /** Whether moods and a tracked face show on it. */
  has_face: boolean;
}

/** What to find in a camera's pictures. */
export interface Tracking {
  parts: ("body" | "hands" | "face")[];
  /** The performer's right hand is then the figure's left, as in a mirror. */
  mirror: boolean;
  seated: boolean;
}

/** Someone in front of a source, and the cast members that they drive now. */
export interface Performer {
  id: number;
  name: string;
  source: string;
  characters: number[];
  /** Pairs of the shown points to join with a line. */
  links: [number, number][];
  /** The take that plays in place of the source. */
  take?: string | null;
  /** From 0, steady, to 1, prompt. */
  promptness: number;
  /** Null if the source never has pictures. */
  tracking?: Tracking | null;
  /** What their characters wear. */
  cloth: "none" | "cape" | "banner" | "flag";
  /** Emotions and action units from 0 to 1, added to their face. */
  mood: Record<string, number>;
}

/** All that a viewer needs to make sense of pose frames. */
export interface Scene {
  cast: CastMember[];
  performers: Performer[];
}

/** The first message on /ws/view. */
export interface Hello {
  type: "hello";
  protocol: number;
  version: string;
  scene: Scene;
}

/** Replaces the scene of the hello. */
export interface SceneChanged {
  type: "scene";
  scene: Scene;
}

/** Where a recording is playing. */
export interface Playhead {
  position_s: number;
  seconds: number;
  paused: boolean;
}

/** The take that is being written. */
export interface Recording {
  name: string;
  seconds: number;
}

/** How one performer's source is doing. */
export interface PerformerStatus {
  id: number;
  state: "waiting" | "live" | "lost";
  /** What is wrong and what to do, or empty. */
  message: string;
  /** Input frames a second. */
  rate: number;
  /** From a frame's arrival at the server to its pose being sent. */
  delay_ms: number;
  /** Input frames passed over for a newer one. */
  dropped: number;
  playhead?: Playhead | null;
}

/** Sent twice a second. */
export interface Status {
  type: "status";
  performers: PerformerStatus[];
  viewers: number;
  recording?: Recording | null;
  /** What is wrong with the show as a whole, such as a full disk. */
  notice: string;
}

/** The body of PUT /api/performers/ID/characters. */
export interface CastChoice {
  characters: number[];
}

/** The body of POST /api/performers and PATCH /api/performers/ID. What is left out stays. */
export interface PerformerChange {
  name?: string | null;
  /** One of GET /api/sources, or push:NAME. */
  source?: string | null;
  /** One of GET /api/takes, or "" to go back to the source. */
  take?: string | null;
  promptness?: number | null;
  tracking?: Tracking | null;
  position_s?: number | null;
  paused?: boolean | null;
  cloth?: "none" | "cape" | "banner" | "flag" | null;
  mood?: Record<string, number> | null;
}

/** A source on the server's machine. */
export interface SourceChoice {
  source: string;
  label: string;
}

/** The keys of a mood. */
export interface Moods {
  emotions: string[];
  /** Each FACS code, with its name. */
  action_units: Record<string, string>;
}

/** A recording or a dropped file in the show's folder. */
export interface TakeInfo {
  name: string;
  kind: "take" | "motion" | "video";
  /** Null if the file cannot tell quickly. */
  seconds: number | null;
  bytes: number;
  /** Unix seconds. */
  modified: number;
}

/** What became of a file sent to POST /api/files. */
export interface Dropped {
  name: string;
  /** Its id in the cast, or null if it is a take or nothing yet. */
  character: number | null;
  warnings: string[];
  faces: [number, number, number, number][];
}

/** An address for another device. */
export interface Link {
  url: string;
  /** Its QR code, as a data: URL for an <img>. */
  qr: string;
}

/** Null unless the server runs with --lan. */
export interface Links {
  camera: Link | null;
  control: Link | null;
  view: Link | null;
}

/** How long something took in the last ten seconds. */
export interface Spread {
  median_ms: number;
  p99_ms: number;
}

/** One performer's source, and the way of its frames. */
export interface SourceHealth {
  name: string;
  source: string;
  status: PerformerStatus;
  malformed: number;
  reconnects: number;
  /** All stages together. Null while no frames come. */
  delay: Spread | null;
  /** Each DelayStage that frames went through, in their order. */
  stages: Record<string, Spread>;
  /** Frames in each of the last 60 seconds, the oldest first. */
  rates: number[];
  /** The mean delay in each of those. */
  delays_ms: (number | null)[];
}

/** A value for each of the last 60 seconds, the oldest first. */
export interface Trends {
  viewers: number[];
  /** Frames, in all places. */
  dropped: number[];
  /** Of one core. */
  cpu_percent: number[];
  memory_mb: number[];
}

/** How the show is running. */
export interface Vitals {
  sources: SourceHealth[];
  viewers: number;
  /** Frames since the start, by place. */
  dropped: Record<string, number>;
  /** Since the start, by reason. */
  refusals: Record<string, number>;
  trends: Trends;
  recording: Recording | null;
  /** Frames that this recording could not keep. */
  unrecorded: number;
  notice: string;
  uptime_s: number;
}

/** The character's half of a pair. A stretch and a cycle stand for the whole move. */
export interface SlotChoice {
  kind: "pose" | "stretch" | "cycle";
  /** An index into the cast member's moves. */
  move: number;
  frame: number;
}

/** One pair of the lesson. The first is the rest pose. */
export interface Slot {
  kind: "pose" | "stretch" | "cycle";
  move: number;
  frame: number;
  label: string;
  captured: boolean;
}

/** A capture under way, of the selected slot. */
export interface Capture {
  trigger: "countdown" | "hold" | "now";
  phase: "countdown" | "moving" | "holding" | "recording";
  /** Of this phase, from 0 to 1. */
  progress: number;
  seconds_left: number;
}

/** Something wrong with these slots. The message names them. */
export interface SlotWarning {
  slots: number[];
  message: string;
}

/** Sent on /ws/studio about 15 times a second, and the answer of each studio route. */
export interface StudioState {
  type: "studio";
  performer: number;
  character: number;
  /** What the puppet would be saved as. */
  name: string;
  slots: Slot[];
  selected: number;
  capture: Capture | null;
  /** Whether the character follows the performer, or shows the selected slot. */
  trying: boolean;
  can_try: boolean;
  /** 0 if the taught poses explain the present one, to 1; null if unseen. */
  novelty: number | null;
  /** The captured slot that the present pose is most like. */
  nearest: number | null;
  /** What to do next, in one line. */
  hint: string;
  warnings: SlotWarning[];
  saved: boolean;
}

/** Sent on /ws/studio while no lesson is open. */
export interface StudioClosed {
  type: "closed";
}

/** The body of PUT /api/studio. */
export interface StudioChoice {
  performer: number;
  character: number;
  /** Start from proposed poses even if the character is taught. */
  fresh: boolean;
}

/** The body of PATCH /api/studio. */
export interface StudioChange {
  selected?: number | null;
  trying?: boolean | null;
}

/** The body of POST /api/studio/capture. */
export interface CaptureChoice {
  trigger: "countdown" | "hold" | "now";
  /** Then capture each slot that is still empty, and start trying. */
  go_on: boolean;
}

/** The body of POST /api/studio/save. */
export interface SaveChoice {
  name: string;
}

/** One change to a take. Frames and points count as the edits before it left them. */
export interface Edit {
  kind: "label" | "standing" | "relabel" | "crop" | "repair" | "fill" | "smooth";
  /** Whom to label. */
  subjects?: string[] | null;
  /** What to label a standing pose from. With none, it is a prop. */
  marker_set?: string | null;
  /** Of the standing pose, or where the point was picked. */
  frame?: number | null;
  /** A marker, or past those an unused point of that frame. */
  point?: number | null;
  /** The point's new name, or empty for none. The one to fill. */
  marker?: string | null;
  start?: number | null;
  end?: number | null;
  /** Longer gaps are not filled. */
  longest_s?: number | null;
  cutoff_hz?: number | null;
}

/** A take in a day's folder. */
export interface LabTake {
  name: string;
  /** Of its first raw frame, or empty. */
  timecode: string;
  edits: ("label" | "standing" | "relabel" | "crop" | "repair" | "fill" | "smooth")[];
  /** Null until it has been opened, and while it has no names. */
  percent_labeled: number | null;
  /** Whether a subject was learnt from it. */
  calibrates: boolean;
  exported: boolean;
  imported: boolean;
}

/** What a batch made of one take. */
export interface BatchRow {
  take: string;
  /** Empty if it was exported. */
  problem: string;
  timecode: string;
  frames: number;
  percent_labeled: number;
  /** In a frame, on average. */
  unused_points: number;
  faults: number;
  gaps_filled: number;
  gaps_left: number;
  files: string[];
}

/** The answer of GET /api/lab. */
export interface LabDay {
  day: string;
  /** The newest first. */
  days: string[];
  /** The oldest first. */
  takes: LabTake[];
  /** The newest first. */
  subjects: string[];
  /** Each with its markers. */
  marker_sets: Record<string, string[]>;
}

/** A force plate's or an EMG's signal. */
export interface Channel {
  name: string;
  unit: string;
}

/** A take as its edits leave it. */
export interface Sheet {
  name: string;
  /** It changes whenever the points do. */
  revision: string;
  frames: number;
  rate: number;
  /** The studio clock at frame 0, in its frames over their whole rate. */
  timecode_s: number | null;
  timecode_rate: number;
  drop_frame: boolean;
  names: string[];
  /** Points in a frame: one for each name, then places for unused ones. */
  width: number;
  links: [number, number][];
  subjects: string[];
  /** Filled samples do not count. */
  percent_labeled: number;
  percent_filled: number;
  /** In a frame, on average. */
  unused_points: number;
  gaps: number;
  channels: Channel[];
  events: [number, string][];
  edits: Edit[];
  /** The edits past this many were undone. */
  applied: number;
  warnings: string[];
}

/** Samples that look wrong. */
export interface LabFault {
  kind: string;
  markers: string[];
  start: number;
  end: number;
}

/** The body of POST /api/lab/subjects. */
export interface SubjectChoice {
  name: string;
  day: string;
  take: string;
  rigid?: boolean | null;
}

/** A subject, and how well it was calibrated. */
export interface SubjectSheet {
  name: string;
  markers: string[];
  passed: boolean;
  verdict: string;
  findings: string[];
  /** How far each joint moved, in degrees. */
  ranges: Record<string, number>;
  /** The joints that moved too little. */
  still: string[];
}

/** The body of PUT /api/lab/following. */
export interface Following {
  performer: number;
  subjects: string[];
}

/** The body of POST /api/lab/recording. */
export interface Slate {
  name: string;
  performer: number;
}

/** Where a file was kept. */
export interface LabFile {
  /** Null for a subject. */
  day: string | null;
  name: string;
}

/** What to write. A GLB always has Y up. */
export interface ExportChoice {
  formats: ("c3d" | "trc" | "bvh" | "glb")[];
  /** By default the raw file's. */
  up?: "x" | "y" | "z" | null;
  /** By default those that the take was labeled with. */
  subjects?: string[] | null;
}

/** The body of POST /api/lab/days/DAY/batch. */
export interface BatchChoice {
  formats: ("c3d" | "trc" | "bvh" | "glb")[];
  up?: "x" | "y" | "z" | null;
  subjects?: string[] | null;
  longest_s?: number | null;
  /** Without it, nothing is smoothed. */
  cutoff_hz?: number | null;
}

/** On /ws/lab, it says what the points of the binary messages after it are. */
export interface LiveCloud {
  /** Of the first points. The rest are unlabeled. */
  names: string[];
  links: [number, number][];
  subjects: string[];
  source: string;
  /** In a frame, lately. */
  points: number;
  percent_labeled: number | null;
}

/** One camera of the rig in use. */
export interface RigCamera {
  name: string;
  size: [number, number];
  /** Null until it is calibrated. */
  position: [number, number, number] | null;
  /** Of its picture, a metre ahead, clockwise from the top left. */
  corners: [number, number, number][];
  masks: [number, number][];
}

/** How well one camera fits. A figure that could not be measured is null. */
export interface CameraVerdict {
  name: string;
  verdict: "pass" | "weak" | "fail";
  error_px: number | null;
  length_error_mm: number | null;
  coverage: number;
  /** Sightings in each cell of its picture, in rows from the top. */
  grid: number[][];
}

/** The last calibration. One that failed is neither used nor saved. */
export interface RigVerdict {
  verdict: "pass" | "weak" | "fail";
  error_px: number | null;
  length_error_mm: number | null;
  l_frame_m: [number, number] | null;
  cameras: CameraVerdict[];
  advice: string[];
}

/** The cubes in which a marker is measured to 3 mm. */
export interface UsableVolume {
  cell_m: number;
  cubic_metres: number;
  centres: [number, number, number][];
}

/** The answer of GET /api/volume. */
export interface VolumeState {
  revision: number;
  /** Null if no performer's source is `cameras:`. */
  sees: "markers" | "body" | null;
  /** What is in the simulated volume. Null if the cameras are real. */
  scene: string | null;
  doing: "masking" | "waving" | "flooring" | null;
  masked: boolean;
  calibrated: boolean;
  has_floor: boolean;
  cameras: RigCamera[];
  /** Why pictures are missing, or empty. */
  problem: string;
  bumped: string[];
  /** What was last found of a bumped camera, or empty. */
  recovery: string;
  report: RigVerdict | null;
  usable: UsableVolume | null;
  /** The saved rig that is in use. */
  rig: string | null;
  /** The newest first. */
  rigs: string[];
  /** Image points and videos that wait to be calibrated from. */
  dropped: string[];
}

/** What one camera sees now. */
export interface CameraGlimpse {
  blobs: [number, number][];
  residual_px: number | null;
  /** As in CameraVerdict, while the wand is waved. Otherwise empty. */
  grid: number[][];
}

/** On /ws/volume. */
export interface Glimpse {
  /** When it changes, so has the VolumeState. */
  revision: number;
  cameras: Record<string, CameraGlimpse>;
}

/** The body of POST /api/volume/wand/calibration and /files/calibration. */
export interface RigChoice {
  length_m?: number | null;
  refine?: "none" | "focal" | "distortion" | "all" | null;
  board?: string | null;
  floor_frame?: number | null;
}

/** The body of PUT /api/volume/devices. */
export interface DeviceChoice {
  performer: number;
  sees: "markers" | "body";
  /** By the camera's name. */
  devices: Record<string, number>;
}

/** Steps `start` up to `end` of a take, which is named by its path in the show's folder. */
export interface LibraryStretch {
  file: string;
  start: number;
  end: number;
}

/** A class of moves. */
export interface LibraryTemplate {
  name: string;
  examples: number;
  /** For each step, each feature: 0, 1, or 0.5 for a wildcard. */
  matrix: number[][];
}

/** All that the library holds. */
export interface LibraryCatalogue {
  /** Steps a second. */
  rate: number;
  /** The features, in the order of a matrix's columns. */
  groups: Record<string, string[]>;
  /** Each file, with its number of steps. */
  takes: Record<string, number>;
  templates: LibraryTemplate[];
  /** Each file that could not be indexed, with the cause. */
  skipped: Record<string, string>;
  /** Files that were indexed, and have left the folder. */
  gone: string[];
}

/** Steps in which a template was found. */
export interface LibrarySpan {
  name: string;
  start: number;
  end: number;
  score: number;
  mirrored: boolean;
}

/** The body of POST /api/library/search. */
export interface LibrarySearch {
  query: LibraryStretch;
  top: number;
  /** Groups or single features. By default, all that are seen. */
  features: string[];
  tolerance?: number | null;
  mirror: boolean;
  /** Takes and folders to leave out. */
  without: string[];
}

/** A stretch that is like the query. */
export interface LibraryHit {
  file: string;
  start: number;
  end: number;
  score: number;
  mirrored: boolean;
  /** Steps of the hit and of the query that belong together. */
  path: [number, number][];
}

/** The hits, best first. The query itself is not among them. */
export interface LibraryAnswer {
  /** One repetition, if the query repeats a move and the hits do not. */
  query: LibraryStretch;
  hits: LibraryHit[];
  ms: number;
}

/** The body of POST /api/library/templates. It replaces a template of the same name. */
export interface LibraryLesson {
  name: string;
  examples: LibraryStretch[];
}

/** What the show does when a performer's move matches a template. */
export interface Binding {
  template: string;
  action: "next-character" | "character" | "recentre" | "mood" | "record" | "record-start" | "record-stop" | "play";
  /** The character, the mood, or the file to play. */
  name?: string | null;
  /** Of the file to play. */
  start_s?: number | null;
  end_s?: number | null;
  /** The least score that fires it. */
  belief?: number | null;
}

/** A move that a performer has just done. */
export interface Recognised {
  /** Counts up. */
  number: number;
  performer: number;
  template: string;
  score: number;
}

/** What changes by itself. */
export interface LibraryNews {
  /** The catalogue is new when this is. */
  revision: number;
  /** The work in hand, or empty. */
  doing: string;
  /** How much of it is done. */
  share: number | null;
  problem: string;
  /** By performer. */
  bindings: Record<string, Binding[]>;
  /** The last few. */
  recognised: Recognised[];
}

/** Sent on /ws/library. */
export interface LivePose {
  /** x, y and z of each main joint. Empty while nobody is seen. */
  points: (number | null)[];
  problem: string;
}

/** A part of the body with a graph of its own. The one without joints is the rest. */
export interface GraphGroup {
  name: string;
  joints: string[];
  /** From the back to the front. */
  heading?: [string, string] | null;
  up?: [string, string] | null;
  /** Metres. Without one, it is chosen. */
  threshold?: number | null;
  /** Frames. */
  gap?: number | null;
}

export interface GraphCut {
  clip: string;
  start: number;
  stop: number;
  group?: string | null;
}

/** As `library.graphs.Settings`. */
export interface GraphSettings {
  groups: GraphGroup[];
  threshold?: number | null;
  gap?: number | null;
  mirror: boolean;
  cuts: GraphCut[];
  styles: [string, string][];
  centroids: [string, string[]][];
  links: [string, string][];
  contacts: string[];
}

/** How a graph is played, on the page or as a source. A path and a performer take one act. */
export interface GraphPlay {
  seed: number;
  /** Degrees. */
  twist?: number | null;
  /** Metres. */
  balance?: number | null;
  choice: "random" | "weighted" | "ahead";
  style?: string | null;
  /** A graph of one dancer partners itself. */
  couple: boolean;
  /** Dancers or couples on the floor. */
  acts: number;
  /** x and z. */
  path: [number, number][];
  /** A group, or in a couple "leader" or "follower". */
  live?: string | null;
  /** Who takes `live`. */
  performer: number;
}

/** A dancer's points: one for each name, and then the tips of the outermost bones. */
export interface GraphBody {
  names: string[];
  points: number;
  links: [number, number][];
  roles: Record<string, number>;
  /** For each point. */
  groups: number[];
  markers: boolean;
}

export interface GraphNode {
  /** Its first frame in all clips end to end. */
  id: number;
  clip: string;
  start: number;
  stop: number;
}

export interface GraphEdge {
  id: number;
  source: number;
  target: number;
  blended: boolean;
  distance: number;
}

/** One group's graph. */
export interface GraphNetwork {
  name: string;
  threshold: number;
  gap: number;
  kept: number;
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** What can be played: a clip, a couple's two, or their mirror image. */
export interface GraphClip {
  name: string;
  /** None for a mirror image. */
  files: string[];
  frames: number;
}

/** Where nodes were dragged to, by group and id, as shares of the drawing's width and height. */
export interface GraphPlaces {
  places: Record<string, Record<string, [number, number]>>;
}

/** The open project. */
export interface GraphSheet {
  places: Record<string, Record<string, [number, number]>>;
  name: string;
  /** Changes whenever the graph does. */
  revision: number;
  built_in: boolean;
  unsaved: boolean;
  /** The projects in the show's folder. */
  saved: string[];
  clips: GraphClip[];
  couples: boolean;
  /** The clips come in twos of one length. */
  pairable: boolean;
  rate: number;
  settings: GraphSettings;
  /** One for each dancer. */
  bodies: GraphBody[];
  networks: GraphNetwork[];
  /** Why there are no networks. */
  problem: string;
  deleted: number;
  play: GraphPlay;
  can_undo: boolean;
  can_redo: boolean;
  warnings: string[];
}

export interface GraphArrival {
  /** Its name, unless it was a skeleton or a project. */
  clip: string | null;
  warnings: string[];
}

export interface GraphClips {
  /** Of the project, or sent since. */
  files: string[];
  couples: boolean;
  /** They start a new project. */
  fresh: boolean;
}

export interface GraphName {
  name: string;
  replace: boolean;
}

export interface GraphPiece {
  group: string;
  kind: "node" | "edge";
  id: number;
}

/** Comes before the points of a clip, a node or an edge. */
export interface GraphReel {
  rate: number;
  frames: number;
  bodies: GraphBody[];
}

export interface GraphPoise {
  /** Of the centre of mass. */
  x: number;
  z: number;
  /** Metres. */
  imbalance: number;
  /** Degrees. */
  twist: number;
}

/** Comes before the points of every dancer. Nodes and edges are the first one's, by group. */
export interface GraphBeat {
  revision: number;
  t: number;
  nodes: (number | null)[];
  edges: (number | null)[];
  /** Of the first dancers. */
  poises: GraphPoise[];
  softened: string[];
  /** So far. */
  collisions: number;
  advice: string;
}

export interface SheetPlayer {
  name: string;
  shirt: number;
  position: string;
}

/** What spectators know of a team: neither its skills nor its coach's plans. */
export interface TeamSheet {
  name: string;
  kit: Record<string, string>;
  eleven: SheetPlayer[];
  bench: SheetPlayer[];
}

/** A live match begins. It has no seed, from which anyone could play ahead. */
export interface LiveFixture {
  type: "fixture";
  /** Its rows carry this too. */
  id: number;
  /** The path that serves its log once it is over. */
  log: string;
  /** Home and away. */
  teams: TeamSheet[];
  weather: "dry" | "rain" | "snow";
  cup: boolean;
  /** The word for each number in its rows. */
  words: Record<string, string[]>;
}

/** Where the live match stands, once a second. */
export interface Scoreboard {
  type: "scoreboard";
  id: number;
  tick: number;
  period: number;
  /** The first of this period. */
  period_tick: number;
  score: [number, number];
}

/** A player whom a person has taken over. */
export interface PerformedShirt {
  side: number;
  shirt: number;
  name: string;
  /** The id of the performer whose body he shows, if any. */
  performer?: number | null;
}

/** What the server has to show. */
export interface OnAir {
  type: "on_air";
  state: "idle" | "warming" | "live" | "over";
  problem: string;
  /** The path of the log that `match watch` was given. */
  featured?: string | null;
  performed: PerformedShirt[];
}

/** Start a live match of built-in teams. */
export interface KickOff {
  home?: string | null;
  away?: string | null;
  weather: "dry" | "rain" | "snow";
  cup: boolean;
  /** End the match that is on. Without it, that one goes on. */
  replace: boolean;
}

export interface MatchChoices {
  /** The name of each built-in team, by key. */
  teams: Record<string, string>;
  /** The paths of the logs in the show's folder, newest first. */
  kept: string[];
}

/** Take over a player of the live match. */
export interface SeatChoice {
  side: 0 | 1;
  /** Without one, whoever is on the ball or nearest to it. */
  shirt?: number | null;
  /** Without one, sticks are sent. */
  performer?: number | null;
  name: string;
}

/** Keys or a gamepad. It holds for a second. See `sim.play.Stick`. */
export interface SeatStick {
  forward: number;
  left: number;
  chase: number;
  kick?: "any" | "pass" | "lob" | "shoot" | null;
}

/** Capture these poses in turn, each after a countdown. With none, forget all. */
export interface SeatLesson {
  poses: ("rest" | "forward" | "back" | "left" | "right" | "left_knee" | "right_knee" | "left_kick" | "right_kick")[];
}

export interface SeatState {
  id: number;
  name: string;
  side: number;
  shirt: number | null;
  performer: number | null;
  /** If not, the agent plays. */
  playing: boolean;
  problem: string;
  stick: SeatStick;
  /** The kicks and tackles that were asked for. */
  swings: number;
  /** The passes and shots that came of them. */
  kicks: number;
  /** Its tick, or -1. */
  last_kick: number;
  taught: string[];
  teaching: "rest" | "forward" | "back" | "left" | "right" | "left_knee" | "right_knee" | "left_kick" | "right_kick" | null;
  countdown_s: number;
}

/** A lab's clip on the built-in human, on the spot and facing +Z. */
export interface CapturedMove {
  name: string;
  rate: number;
  moment_s: number;
  left: boolean;
  /** (frames, joints, 4), xyzw, each in its parent's frame. */
  rotations: number[];
  /** Of the hips, in each frame. */
  heights: number[];
}

/** A mix of action units, as weights of ARKit's morph targets. */
export interface Expression {
  name: string;
  shapes: string[];
  weights: number[];
}

export interface Wardrobe {
  expressions: Expression[];
  moves: CapturedMove[];
  /** Each is at /stadium/heads/NAME. */
  heads: string[];
  /** Why a file of the show's was left out. */
  faults: string[];
}

export interface LeagueList {
  leagues: LeagueRow[];
}

export interface LeagueNews {
  league: League;
  /** This server is playing one of its rounds. */
  playing: boolean;
  /** It is shown only until the show has a league of its own. */
  sample: boolean;
}

/** One season or cup. */
export interface LeagueStandings {
  table: Standing[];
  fixtures: Fixture[];
  scorers: Scorer[];
}

export interface LeagueMade {
  league: number;
  warnings: string[];
}

export interface CoachSecret {
  secret: string;
}

export interface CoachDesk {
  sheet: ClubSheet;
  preview: Preview;
}

export interface CoachSetting {
  name: string;
  help: string;
  /** Empty for a number or a shirt. */
  choices: string[];
}

export interface PitchPlace {
  position: string;
  /** 0 at the back line to 1 at the front line. The keeper has -1. */
  depth: number;
  /** -1 on the right wing to 1 on the left. */
  left: number;
}

/** What can be set, and what it does. */
export interface CoachGuide {
  tactics: CoachSetting[];
  training: CoachSetting[];
  instruction: CoachSetting[];
  duties: CoachSetting[];
  rule: CoachSetting[];
  skills: CoachSetting[];
  /** The skills that each trains. */
  sessions: Record<string, string[]>;
  formations: Record<string, PitchPlace[]>;
  /** On the bench. */
  seats: number;
  most_rules: number;
}

export interface LeagueRow {
  id: number;
  name: string;
  clubs: number;
  coaches: number;
}

export interface League {
  id: number;
  name: string;
  /** It grows with each change to anything in the league. */
  revision: number;
  clubs: ClubRow[];
  competitions: Competition[];
  /** The newest season, or without one the newest cup. */
  current: number;
}

export interface Standing {
  group: string | null;
  position: number;
  club: number;
  team: string;
  played: number;
  won: number;
  drawn: number;
  lost: number;
  goals_for: number;
  goals_against: number;
  points: number;
  /** W, D or L for the last five matches, oldest first. */
  form: string;
  /** What puts it below the club above, if they have the same points. */
  behind_on: "goal_difference" | "goals_for" | "head_to_head" | "away_goals" | "wins" | "play_off" | null;
}

export interface Fixture {
  id: number;
  competition: number;
  round: number;
  stage: "table" | "play_off" | "knockout";
  /** Such as "Round 3", "Play-off" or "Semi-finals". */
  title: string;
  due: number;
  home: number;
  away: number;
  home_team: string;
  away_team: string;
  /** Only `played` has a log. */
  status: "waiting" | "played" | "home_forfeit" | "away_forfeit";
  score: [number, number] | null;
  extra_time: boolean;
  shoot_out: [number, number] | null;
}

export interface Scorer {
  player: string;
  club: number;
  team: string;
  goals: number;
}

/** What anybody may see of a club. */
export interface ClubSheet {
  club: ClubRow;
  league: number;
  squad: SquadMember[];
  next_fixture: Fixture | null;
}

/** What only its coach may see. */
export interface Preview {
  club: number;
  orders: Orders;
  /** Who would play now. None if fewer than eleven can. */
  line_up: LineUp | null;
  fixture: Fixture | null;
  odds: Odds | null;
}

export interface ClubRow {
  id: number;
  name: string;
  coach: string | null;
  kit: Kit;
}

export interface Competition {
  id: number;
  name: string;
  rules: Rules;
  /** The club that won it, once it is over. */
  champion: number | null;
  /** The knockout's first round, once it is drawn. Neighbours meet, and None is a bye. */
  bracket: (number | null)[];
}

export interface SquadMember {
  /** With what training has added. */
  player: Player;
  untrained: Skills;
  strength: number;
  yellow_cards: number;
  absence: Absence | null;
}

/** They stand for every match until they are changed. */
export interface Orders {
  tactics: Tactics;
  /** By the formation's slots. The best fit player fills one that is open, or whose man is out. */
  eleven: (number | null)[];
  /** These get a seat. The best of the rest get those that are left. */
  bench: number[];
  duties: Duties;
  /** Changes during a match. Where two that hold set the same thing, the later one wins. */
  rules: Rule[];
  instructions: Instruction[];
  training: Training;
}

/** Shirts of the squad. The eleven are in the order of the formation's slots. */
export interface LineUp {
  eleven: number[];
  bench: number[];
}

/** Over 90 minutes. The three chances add up to 1. */
export interface Odds {
  home: number;
  draw: number;
  away: number;
  home_goals: number;
  away_goals: number;
  likeliest_score: [number, number];
}

export interface Kit {
  shirt: string;
  shorts: string;
  socks: string;
  /** Numbers, collar and cuffs. */
  trim: string;
  keeper: string;
}

export interface Rules {
  /** Everybody meets everybody; or that in groups, and then a knockout; or a knockout alone. */
  kind: "league" | "groups" | "knockout";
  /** How often two clubs of a league or a group meet. A knockout tie is one match. */
  legs: number;
  /** How many groups, if it has groups. */
  groups: number;
  /** How many of each group reach the knockout. */
  advance: number;
  /** In order, between clubs that are level on points. After them the higher seed is first. */
  tie_breaks: ("goal_difference" | "goals_for" | "head_to_head" | "away_goals" | "wins" | "play_off")[];
  /** Seconds from one round to the next. */
  every: number;
}

export interface Player {
  name: string;
  shirt: number;
  /** Where he is at home. His place in the eleven decides where he plays. */
  position: "keeper" | "centre_back" | "full_back" | "midfielder" | "winger" | "forward";
  skills: Skills;
  /** High goes into more challenges, and so commits more fouls. */
  aggressiveness: "low" | "normal" | "high";
  /** High runs more, and so tires sooner. */
  effort: "low" | "normal" | "high";
}

/** From 1 to 99. 50 is a top league's average outfield player, or for `keeping` its keeper. */
export interface Skills {
  /** Top speed and acceleration. */
  pace: number;
  /** How slowly running tires him. */
  stamina: number;
  /** Accuracy of passes along the ground. */
  passing: number;
  /** How well he sees and weighs his options, and so how many chances he makes. */
  vision: number;
  /** Accuracy of lofted balls: crosses, long passes, corners and free kicks. */
  crossing: number;
  /** First touch: how seldom a ball that reaches him gets away. */
  control: number;
  /** Keeping the ball when he is challenged. */
  dribbling: number;
  /** Accuracy and power of shots. */
  finishing: number;
  /** Winning balls in the air, and aiming headers. */
  heading: number;
  /** Winning the ball in a challenge, without a foul. */
  tackling: number;
  /** Reading the opponents' play: marking, and cutting out passes. */
  positioning: number;
  /** Reach, reaction and safe hands in goal. */
  keeping: number;
  /** Accuracy from the spot. */
  penalties: number;
}

export interface Absence {
  reason: "injured" | "suspended";
  /** How many more he misses. */
  matches: number;
  /** It comes from the statistics, so the next import may lift it. */
  imported: boolean;
}

export interface Tactics {
  /** The eleven fill its slots in order: the keeper, then each row from left to right. */
  formation: string;
  /** How far up the pitch the team plays, and how many join an attack. */
  mentality: "defensive" | "balanced" | "attacking";
  /** The length of pass that players prefer. */
  passing: "short" | "mixed" | "long";
  /** Whether players work the ball close to goal, or shoot from afar. */
  shooting: "patient" | "normal" | "on_sight";
  /** Where the team attacks, as its own players see the pitch. */
  side: "any" | "left" | "right" | "centre" | "wings";
  /** Whether players move the ball on and forward at once, or keep it and take no risks. */
  holding: "release" | "normal" | "keep";
  /** How early, and with how many, the team goes for the ball. */
  pressing: "low" | "normal" | "high";
}

/** Shirts. Where none is given, or he is off the pitch, the best player for it steps in. */
export interface Duties {
  /** Steadies the team while it is behind. */
  captain?: number | null;
  /** Takes penalties, and the first kick of a shoot-out. */
  penalties?: number | null;
  /** Takes the free kicks near the opponents' goal. */
  free_kicks?: number | null;
  /** Takes the corners. */
  corners?: number | null;
}

/** Its settings apply for as long as it holds. Its substitution is made once. */
export interface Rule {
  /** It holds from this minute of the match clock. */
  minute: number;
  /** It holds while the team is leading, level or trailing. */
  score: "any" | "leading" | "level" | "trailing";
  /** Leading or trailing by at least this many goals. */
  by: number;
  formation?: string | null;
  mentality?: "defensive" | "balanced" | "attacking" | null;
  passing?: "short" | "mixed" | "long" | null;
  shooting?: "patient" | "normal" | "on_sight" | null;
  side?: "any" | "left" | "right" | "centre" | "wings" | null;
  holding?: "release" | "normal" | "keep" | null;
  pressing?: "low" | "normal" | "high" | null;
  /** The shirt that leaves at the next stoppage. */
  off?: number | null;
  /** The shirt from the bench that takes his slot. */
  on?: number | null;
}

export interface Instruction {
  shirt: number;
  /** High goes into more challenges, and so commits more fouls. */
  aggressiveness: "low" | "normal" | "high";
  /** High runs more, and so tires sooner. */
  effort: "low" | "normal" | "high";
}

export interface Training {
  /** Up to three between matches. Their skills grow, and what is no longer trained fades. */
  sessions: ("fitness" | "passing" | "attacking" | "defending" | "set_pieces" | "goalkeeping")[];
  /** High gains more, and injures more players. Low does the opposite. */
  intensity: "low" | "normal" | "high";
}

export type Cloth = "none" | "cape" | "banner" | "flag";

export type SourceState = "waiting" | "live" | "lost";

export type ServerMessage = Hello | SceneChanged | Status;

export type Name = string;

export type DelayStage = "source" | "tracking" | "waiting" | "labeling" | "mapping" | "encoding" | "handover" | "fan_out";

export type SlotKind = "pose" | "stretch" | "cycle";

export type Trigger = "countdown" | "hold" | "now";

export type StudioMessage = StudioState | StudioClosed;

export type EditKind = "label" | "standing" | "relabel" | "crop" | "repair" | "fill" | "smooth";

export type ExportFormat = "c3d" | "trc" | "bvh" | "glb";

export type RigGrade = "pass" | "weak" | "fail";

export type Point = [number, number, number];

export type Action = "next-character" | "character" | "recentre" | "mood" | "record" | "record-start" | "record-stop";

export type MatchWeather = "dry" | "rain" | "snow";

export type SeatPose = "rest" | "forward" | "back" | "left" | "right" | "left_knee" | "right_knee" | "left_kick" | "right_kick";

export type MatchMessage = LiveFixture | Scoreboard | OnAir;
