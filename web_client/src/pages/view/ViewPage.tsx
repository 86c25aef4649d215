/** The creatures alone, for an audience or a streaming program. */

import { options } from "../../options";
import { StageView } from "../../stage/StageView";
import { theShow, useShowState } from "../../ui/use-show";

export default function ViewPage() {
  const show = theShow();
  const { link, scene, status } = useShowState(show);
  const empty = link === "open" && scene.performers.every(({ characters }) => !characters.length);
  // A relay that has lost the show says so, and then knows of no performer.
  const outage = status && !status.performers.length && status.notice;
  const notice = outage || (empty && "No character is on stage yet.");
  // Over a stream, a stage is meant to show nothing but its characters.
  const notices = notice && !options.transparent ? [notice] : [];
  return <StageView show={show} figures={false} notices={notices} />;
}
