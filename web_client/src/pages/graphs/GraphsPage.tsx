export default function GraphsPage() {
  return <div />;
}
