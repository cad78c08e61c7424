// Seeded fumens from the npm package tetris-fumen, and its reading of Tandem's.

const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { Field, Mino, decoder, encoder } = require("tetris-fumen");

const FACINGS = ["spawn", "right", "reverse", "left"];
const WORDS = ["TSD", "100%", " ", "方块", "é", "a&b?", "🙂", "%u00", "<b>", "\n"];

function generator(seed) {
  const below = (count) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % count;
  const pick = (items) => items[below(items.length)];
  const some = (items, count) => Array.from({ length: count }, () => pick(items)).join("");
  return { below, pick, some };
}

function board({ below, some }, height) {
  const row = () => (below(8) ? some("__XXXIOTSZJL", 10) : some("XT", 10));
  return Array.from({ length: height }, row).join("");
}

// Even seeds have a quiz, whose pieces are played through hold. Odd ones have comments and flags.
function fumen(seed) {
  const chance = generator(seed * 7919 + 1);
  const { below, pick, some } = chance;
  const isQuiz = seed % 2 === 0;
  const count = seed % 50 === 49 ? 150 : 1 + below(6);
  const queue = [...some("IOTSZJL", 14 + below(10))];
  let hold = some("IOTSZJL", below(2));
  const quiz = `#Q=[${hold}](${queue[0]})${queue.slice(1).join("")}`;
  const page = (_, index) => {
    let type = isQuiz ? queue.shift() : pick("IOTSZJL");
    if (isQuiz && type !== queue[0] && type !== hold && below(2)) [type, hold] = [hold || queue.shift(), type];
    const operation = { type, rotation: pick(FACINGS), x: 2 + below(6), y: 2 + below(19) };
    const isNew = index === 0 || below(count) === 0;
    const field = isNew ? Field.create(board(chance, below(24)), some("_X", 10)) : undefined;
    if (isQuiz) return { field, operation, comment: index === 0 ? quiz : undefined };
    const flags = { lock: below(5) > 0, mirror: below(6) === 0, rise: below(6) === 0 };
    return { field, flags, operation: below(4) ? operation : undefined, comment: below(2) ? some(WORDS, below(6)) : undefined };
  };
  return encoder.encode(Array.from({ length: count }, page));
}

function described({ field, operation, comment }) {
  const cell = (_, index) => field.at(index % 10, Math.floor(index / 10));
  const cells = Array.from({ length: 230 }, cell).join("").replaceAll("_", ".").replaceAll("X", "#");
  const places = operation && Mino.from(operation).positions().map(({ x, y }) => [x, y]);
  const piece = places ? [operation.type, places.sort((a, b) => a[0] - b[0] || a[1] - b[1])] : null;
  return { cells, piece, text: comment.replace(/^#Q=\[(.?)\]\((.?)\)/, "$1:$2") };
}

const read = (text) => decoder.decode(text).map(described);

const commands = {
  write(count) {
    const sample = (_, seed) => JSON.stringify({ fumen: fumen(seed), pages: read(fumen(seed)) });
    console.log(`[\n${Array.from({ length: Number(count) }, sample).join(",\n")}\n]`);
  },

  check(theirs, ours) {
    const samples = JSON.parse(fs.readFileSync(theirs));
    const texts = fs.readFileSync(ours, "utf8").split("\n");
    samples.forEach(({ pages }, seed) => assert.deepStrictEqual(read(texts[seed]), pages, `seed ${seed}`));
    console.log(`${samples.length} fumens with ${samples.flatMap(({ pages }) => pages).length} pages agree both ways`);
  },

  // Each page of a sprint must be what the piece on the one before leaves.
  play(binary) {
    const text = execFileSync(binary, ["replay", "fumen", "replays/blocks-r1-sprint.tandem"]).toString();
    const pages = decoder.decode(text.trim());
    for (const [index, { field, operation }] of pages.slice(0, -1).entries()) {
      assert(field.canLock(operation), `page ${index + 1}`);
      field.fill(operation);
      field.clearLine();
      assert.strictEqual(field.str(), pages[index + 1].field.str());
    }
    assert(pages.length >= 100);
    console.log(`a sprint of ${pages.length} pieces plays through`);
  },
};

commands[process.argv[2]](...process.argv.slice(3));
