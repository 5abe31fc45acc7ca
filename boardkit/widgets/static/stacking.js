// Fractions in text that Python cannot mark up. lessons/stacking.py has the same rule and HTML.

const FRACTION = /(^,?|\D,|[^\w./^,])(\d+(?:,\d{3})*)\/(\d+(?:,\d{3})*)(?![\w/^%]|[.,]\d)/;

function stackFractions(element) {
  if (element.matches("code, math, mjx-container, style")) return;
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.matches) stackFractions(node);
    const found = node.nodeType === Node.TEXT_NODE && !/[$\\]/.test(node.data) && FRACTION.exec(node.data); // LaTeX is left for Jupyter.
    if (!found) continue;
    const [all, before, top, bottom] = found;
    const flat = node.splitText(found.index + before.length);
    flat.splitText(all.length - before.length);
    const html = `<span class="bk-fraction" role="math" aria-label="${top} over ${bottom}" translate="no"><sup>${top}</sup><i>/</i><sub>${bottom}</sub></span>`;
    flat.replaceWith(document.createRange().createContextualFragment(html));
  }
}

