/** A comment that two have changed at once, from `was`: nothing that either wrote is dropped. */
export function merged(was: string, theirs: string, ours: string): string {
  const [base, other] = [was.trim(), theirs.trim()];
  if (other === base || ours.includes(other)) return ours;
  const areAdditions = other.startsWith(base) && ours.trimStart().startsWith(base);
  const added = areAdditions ? ours.trimStart().slice(base.length).trimStart() : ours;
  return added.trim() ? `${other}\n\n${added}` : theirs;
}
