// Sorting is stable, so an earlier order decides among equals. Empty cells stay at the end.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const ranked = Array.from(body.rows, (row) => {
    const rank = row.cells[heading.cellIndex].dataset.rank;
    return [rank === undefined ? Number.MAX_SAFE_INTEGER : sign * rank, row];
  });
  body.replaceChildren();
  for (const [, row] of ranked.sort((a, b) => a[0] - b[0])) body.append(row);
}

for (const heading of document.querySelectorAll("thead th")) {
  heading.addEventListener("click", () => sortBy(heading));
}

for (const button of document.querySelectorAll(".zoom")) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-expanded", button.parentNode.classList.toggle("large"));
    button.parentNode.scrollIntoView({ block: "nearest" });
  });
}
