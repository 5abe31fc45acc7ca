// Key words, which explain themselves at a tap. A phrase comes before any word that is in it.

const KEY_WORDS = {
  "conditional probability": "The probability of an event when you already know that another event has happened.",
  "relative frequency": "How many times something happened, divided by the number of trials.",
  "expected frequency": "About how many times something will happen: its probability times the number of trials.",
  "expected value": "The average result that you would get over very many trials.",
  "equally likely": "Each one has the same probability.",
  "mutually exclusive": "Two events are mutually exclusive if they cannot both happen at the same time.",
  "sample space": "A list or a table of all the possible outcomes.",
  "tree diagram": "A picture with a branch for each thing that can happen at each stage.",
  "Venn diagram": "A picture with a circle for each event. An outcome that is in both events goes where the circles overlap.",
  "without replacement": "What you take out stays out. You do not put it back.",
  probability: "A number from 0 to 1 that says how likely something is. 0 means impossible, and 1 means certain.",
  outcome: "One possible result. When you roll a die, a 4 is one outcome.",
  event: "Something that may happen, such as rolling an even number. It can have more than one outcome.",
  independent: "Two events are independent if knowing that one happened does not change the probability of the other.",
  trial: "One try of an experiment, such as one roll of a die or one whole game.",
  complement: "The event that something does not happen. Its probability is 1 minus the probability that it does.",
  estimate: "A number that is probably close to the true answer, but may not be exact.",
  prediction: "What you think will happen, before you try it.",
  impossible: "It can never happen. Its probability is 0.",
  certain: "It always happens. Its probability is 1.",
  unlikely: "It happens less than half of the time.",
  fair: "A fair die or coin gives each result the same probability. In a fair game, each player is equally likely to win.",
  biased: "Not fair. Some results are more likely than they should be.",
  random: "Decided by chance. Nobody can know the result before it happens.",
};

// Only the first use in each text is marked, so that it stays easy to read.
function markKeyWords(text) {
  for (const word of Object.keys(KEY_WORDS)) {
    const pattern = new RegExp(`\\b${word.replace(/y$/, "(?:y|ies)")}s?\\b`, "i");
    const isPlain = (node) => !node.parentElement.closest("a, button, code, svg, h1, h2, h3, .bk-kicker, .bk-word");
    const node = textNodesIn(text).find((it) => pattern.test(it.data) && isPlain(it));
    if (!node) continue;
    const found = pattern.exec(node.data);
    const piece = node.splitText(found.index);
    piece.splitText(found[0].length);
    // Not a <button>, which a browser would translate apart from its sentence.
    const mark = Object.assign(document.createElement("span"), { className: "bk-word", tabIndex: 0 });
    mark.setAttribute("role", "button");
    mark.dataset.word = word;
    piece.replaceWith(mark);
    mark.append(piece);
  }
}

function textNodesIn(element) {
  const [walker, nodes] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}
