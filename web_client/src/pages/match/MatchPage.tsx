export default function MatchPage() {
  return <div />;
}
