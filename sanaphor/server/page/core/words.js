// Numbers and messages in words.

export const figure = (number) => number.toLocaleString("en");

export const counted = (number, noun, plural = `${noun}s`) => `${figure(number)} ${number === 1 ? noun : plural}`;

export const percent = (probability) => `${Math.round(probability * 100)}%`;

export const opening = (text, length) => {
  const letters = [
    ...text
      .slice(0, length * 4)
      .trim()
      .replace(/\s+/g, " "),
  ];
  return letters.slice(0, length).join("") + (letters.length > length ? "…" : "");
};

export const firstLine = (text) => opening(text.trimStart().split("\n", 1)[0], 50);

// The server's messages have no capital and no full stop. One that opens with a file's name keeps its case.
export const sentence = (message) =>
  message
    .trim()
    .replace(/^[a-z](?=[a-z]*\s)/, (letter) => letter.toUpperCase())
    .replace(/(?<![.?>])$/, ".");

export function hasWords(text, search) {
  const plain = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain(search)
    .split(/\s+/)
    .every((word) => plain(text).includes(word));
}
