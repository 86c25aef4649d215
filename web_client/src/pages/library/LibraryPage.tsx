export default function LibraryPage() {
  return <div />;
}
