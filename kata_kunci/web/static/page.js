// Takes the user's text or files to the service, and its answer or error back to the page.

import { byId, element, reveal, showResult } from "./result.js";

const ALTERNATIVES = 25;
const TABLE_FILE = /\.(xls[xm]?|ods|csv|tsv|jsonl?|ndjson)$/i;
const EXAMPLE = `Pemanfaatan Ampas Kopi sebagai Karbon Aktif untuk Mengolah Limbah Cair Batik

Industri batik rumahan membuang limbah cair yang mengandung zat warna sintetis langsung ke sungai. Penelitian ini \
memanfaatkan ampas kopi sebagai bahan baku karbon aktif untuk menyerap zat warna tersebut. Ampas kopi diarangkan, \
lalu diaktivasi dengan asam fosfat. Uji adsorpsi dilakukan pada berbagai waktu kontak dan massa adsorben. Hasil \
penelitian menunjukkan bahwa karbon aktif dari ampas kopi menurunkan kadar zat warna hingga memenuhi baku mutu, dan \
proses adsorpsi mengikuti model isoterm Langmuir. Cara ini murah dan dapat diterapkan perajin untuk mengolah limbah \
cair batik sebelum dibuang.`;

let running = new AbortController();
let tableFiles = [];

// A message for the user, as opposed to a bug.
class Refusal extends Error {}

// Runs one task at a time: a newer one cancels the older, so that a slow answer never replaces a later one.
async function perform(doing, task) {
  running.abort();
  const { signal } = (running = new AbortController());
  byId("error").textContent = "";
  byId("status").textContent = doing;
  document.body.classList.add("busy");
  try {
    byId("status").textContent = await task(signal);
  } catch (error) {
    if (signal.aborted) return;
    byId("status").textContent = "";
    byId("error").textContent = error instanceof Refusal ? error.message : "Terjadi kesalahan. Silakan coba lagi.";
    byId("error").scrollIntoView({ block: "nearest" });
    if (!(error instanceof Refusal)) throw error;
  } finally {
    if (!signal.aborted) document.body.classList.remove("busy");
  }
}

async function post(path, request) {
  const response = await fetch(path, { method: "POST", ...request }).catch(() => {
    throw new Refusal("Data tidak dapat dikirim. Pastikan “kata-kunci serve” masih berjalan, lalu coba lagi.");
  });
  if (response.ok) return response;
  if (response.status === 413) throw new Refusal("Terlalu besar. Batasnya 200 MB berkas atau 10 juta karakter teks.");
  throw new Refusal((await response.json()).pesan);
}

function upload(path, field, files, signal) {
  const body = new FormData();
  for (const file of files) body.append(field, file);
  return post(path, { body, signal });
}

function hideResults() {
  byId("result").hidden = byId("table").hidden = true;
}

function present(source, text, answer) {
  if (!answer.keywords.length) throw new Refusal("Tidak ada kata kunci yang ditemukan. Coba teks yang lebih panjang.");
  showResult(source, text, answer);
  const caution = answer.indonesian ? "" : " Teks ini tampaknya bukan bahasa Indonesia, jadi hasilnya mungkin keliru.";
  return `${answer.keywords.length} kata kunci ditemukan.${caution}`;
}

function fromText() {
  return perform("Mencari kata kunci…", async (signal) => {
    const text = byId("text").value;
    hideResults();
    if (!text.trim()) throw new Refusal("Teks masih kosong. Tempel tulisan Anda atau pilih berkas.");
    const body = JSON.stringify({ text, alternatives: ALTERNATIVES });
    const response = await post("api/extract", { body, signal, headers: { "Content-Type": "application/json" } });
    return present("Dalam teks", text, await response.json());
  });
}

function fromFiles(files) {
  if (!files.length) return;
  hideResults();
  if (files.length > 1 || TABLE_FILE.test(files[0].name)) {
    tableFiles = files;
    return fromTable();
  }
  return perform(`Membaca ${files[0].name}…`, async (signal) => {
    const answer = await (await upload(`api/file?alternatives=${ALTERNATIVES}`, "file", files, signal)).json();
    return present(files[0].name, answer.text, answer);
  });
}

function requestTable(format, signal) {
  const count = byId("table-count").value;
  return upload(`api/table?format=${format}${count && `&top_k=${count}`}`, "files", tableFiles, signal);
}

function fromTable() {
  return perform(`Membaca ${tableFiles.length} berkas…`, async (signal) => {
    const { documents, rows, failures } = await (await requestTable("preview", signal)).json();
    const total = documents.toLocaleString("id");
    byId("rows").replaceChildren(...rows.map(({ id, title, keywords }) => {
      const row = element("tr", "");
      row.append(element("td", title), element("td", keywords.join(", ")));
      row.firstChild.append(Object.assign(element("p", id), { className: "hint" }));
      return row;
    }));
    byId("table-heading").textContent = `${total} dokumen`;
    byId("rest").textContent = documents > rows.length ? `Ini ${rows.length} baris pertama. Unduhan memuat semuanya.` : "";
    byId("error").textContent = failures.map((failure) => failure.pesan).join("\n");
    if (byId("table").hidden) {
      byId("table").hidden = false;
      reveal("table");
      if (failures.length) byId("error").scrollIntoView({ block: "nearest" });
    }
    return `Kata kunci untuk ${total} dokumen siap diunduh.`;
  });
}

function download(format) {
  const failures = byId("error").textContent;
  return perform("Menyiapkan unduhan…", async (signal) => {
    const href = URL.createObjectURL(await (await requestTable(format, signal)).blob());
    Object.assign(element("a", ""), { href, download: `kata-kunci.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    byId("error").textContent = failures;
    return "Tabel sudah diunduh.";
  });
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  fromText();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) fromText();
};
// The example is offered only while there is no text that it would replace.
byId("text").oninput = () => {
  byId("example").hidden = byId("text").value !== "";
};
byId("example").onclick = () => {
  byId("text").value = EXAMPLE;
  byId("text").oninput();
  fromText();
};
byId("choose").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => {
  fromFiles([...target.files]);
  target.value = "";
};
byId("table-count").onchange = fromTable;
for (const button of document.querySelectorAll("[data-format]")) button.onclick = () => download(button.dataset.format);

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") fromFiles([...event.dataTransfer.files]);
  });
}
