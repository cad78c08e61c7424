// What the page itself says. The screens' words are in assets/text/.

const WORDS = {
  en: {
    noWebGl: "Tandem needs WebGL, which this browser has turned off or lacks. Turn on hardware acceleration in its settings, or try another browser.",
    noWasm: "Tandem needs WebAssembly, which this browser has turned off or lacks. Try another browser.",
    notLoaded: "Tandem could not be loaded. Check your connection, and reload the page.",
    crashed: "Tandem has stopped because of a bug. Reload the page to go on.",
    lostWebGl: "The browser has taken WebGL away from this page. Reload it to go on.",
    storageBlocked: "This browser blocks storage for the page. You can play, but settings, records and replays last only until you close it.",
    storageFull: "The browser's storage is full. You can play, but new settings, records and replays last only until you close the page. Download the replays that you want, then free some space.",
    unreadable: "That file cannot be read. Drop one .tandem file, not a folder.",
    dismiss: "Close",
  },
  zh: {
    noWebGl: "Tandem 需要 WebGL，但此浏览器不支持或已将其关闭。请在设置中开启硬件加速，或换一个浏览器。",
    noWasm: "Tandem 需要 WebAssembly，但此浏览器不支持或已将其关闭。请换一个浏览器。",
    notLoaded: "无法加载 Tandem。请检查网络后刷新页面。",
    crashed: "Tandem 因程序错误而停止。请刷新页面。",
    lostWebGl: "浏览器收回了此页面的 WebGL。请刷新页面。",
    storageBlocked: "浏览器禁止此页面保存数据。你仍可以玩，但设置、纪录和回放在关闭页面后不会保留。",
    storageFull: "浏览器的存储空间已满。你仍可以玩，但新的设置、纪录和回放在关闭页面后不会保留。请先下载需要的回放，再腾出空间。",
    unreadable: "无法读取该文件。请拖入一个 .tandem 文件，而不是文件夹。",
    dismiss: "关闭",
  },
};

const warned = new Set();

const say = (key) => (WORDS[document.documentElement.lang.slice(0, 2)] ?? WORDS.en)[key];

function button(text, act) {
  const element = document.createElement("button");
  element.textContent = text;
  element.onclick = act;
  return element;
}

// Play goes on. Trouble with storage is said once.
export function warn(key) {
  if (key.startsWith("storage") && warned.has(key)) return;
  warned.add(key);
  const banner = document.querySelector("#warning");
  banner.replaceChildren(say(key), button(say("dismiss"), () => (banner.hidden = true)));
  banner.hidden = false;
}

// Nothing goes on.
export function fail(key, cause = "") {
  document.querySelector("#failure").textContent ||= `${say(key)}\n\n${cause}`.trim();
  document.querySelector("progress").hidden = true;
  document.querySelector("#cover").hidden = false;
}
