export default function LeaguePage() {
  return <div />;
}
