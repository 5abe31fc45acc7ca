// Read aloud, and the size and spacing of text.

const LOOKS = { size: ["normal", "large", "largest"], spacing: ["normal", "wide"] };
const SIGNS = { "×": " times ", "÷": " divided by ", "−": " minus ", "≈": " is about " };

// The browser's translation changes the page's language. Any other voice would send the text away.
function localVoice() {
  const language = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const own = voices.filter((it) => it.localService && language(it.lang) === language(document.documentElement.lang));
  return own.find((it) => it.default) ?? own.find((it) => it.lang === navigator.language) ?? own[0];
}

function spoken(element) {
  const copy = element.cloneNode(true);
  const isEnglish = document.documentElement.lang.startsWith("en");
  copy.querySelectorAll("svg, style").forEach((it) => it.remove());
  copy.querySelectorAll("p, li, h1, h2, h3").forEach((it) => it.append("\n"));
  if (isEnglish) copy.querySelectorAll(".bk-fraction").forEach((it) => it.replaceWith(it.getAttribute("aria-label")));
  const text = copy.textContent.replace(/[✓✗]/g, "");
  return isEnglish ? text.replace(/[×÷−≈]/g, (sign) => SIGNS[sign]) : text;
}

// A sentence at a time, since some browsers fall silent in a long text.
function speak(elements, voice, finished) {
  const sentences = elements.flatMap((it) => spoken(it).replace(/([.?!])\s/g, "$1\n").split("\n"));
  const speeches = sentences.map((it) => it.trim()).filter(Boolean).map((it) => new SpeechSynthesisUtterance(it));
  if (!speeches.length) return finished();
  Object.assign(speeches[speeches.length - 1], { onend: finished, onerror: finished });
  for (const it of speeches) speechSynthesis.speak(Object.assign(it, { voice, lang: voice.lang, rate: 0.9 }));
}

// A browser may refuse to store anything. The choice then lasts as long as the page.
function offerLooks(form) {
  const apply = (name, value) => (document.documentElement.dataset[name] = form.elements[name].value = value);
  for (const [name, values] of Object.entries(LOOKS)) {
    try {
      const value = localStorage.getItem(`boardkit-text-${name}`);
      if (values.includes(value)) apply(name, value);
    } catch {}
  }
  form.onchange = ({ target: { name, value } }) => {
    apply(name, value);
    try {
      localStorage.setItem(`boardkit-text-${name}`, value);
    } catch {}
  };
}
