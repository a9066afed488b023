// All that the page remembers, but for the place, which is in the address.
//   state   what the server says of itself, and its token
//   tab     small things that outlive a reload: scroll positions, half-typed fields, the latest drafts
//   drafts  texts, files and queries, with their corrections; they stay in this browser until they are removed

// Several servers may lie under one host, each behind its own path.
const SCOPE = `sanaphor ${location.pathname}`;

export const state = {
  about: null,
  get token() {
    return localStorage.getItem(`${SCOPE} token`) ?? "";
  },
  set token(token) {
    localStorage.setItem(`${SCOPE} token`, token);
    this.about = null;
  },
};

export const tab = {
  get: (key) => JSON.parse(sessionStorage.getItem(`${SCOPE} ${key}`)),
  set(key, value) {
    try {
      if (value === null) sessionStorage.removeItem(`${SCOPE} ${key}`);
      else sessionStorage.setItem(`${SCOPE} ${key}`, JSON.stringify(value));
    } catch {
      // A book does not fit here. It is in `drafts` too, and an older copy must not be preferred to that.
      sessionStorage.removeItem(`${SCOPE} ${key}`);
    }
  },
};

// Makes a field keep what is typed into it, under `key`. Call its `forget` once the value has been used.
export function remembered(key, field) {
  field.value = tab.get(`field ${key}`) ?? field.value;
  field.addEventListener("input", () => tab.set(`field ${key}`, field.value));
  return Object.assign(field, { forget: () => tab.set(`field ${key}`, null) });
}

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

const finished = (request, event) =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) {
      request.addEventListener(failure, () => reject(new Error("the browser cannot keep this; free some disk space")));
    }
  });

const opening = indexedDB.open(SCOPE);
opening.onupgradeneeded = () => opening.result.createObjectStore("drafts", { keyPath: "id" });
const database = finished(opening, "success");
const table = async (mode) => (await database).transaction("drafts", mode).objectStore("drafts");

// A draft is { id, changed } with a `query`, or a `text` or `files` and their `corrections`.
export const drafts = {
  get: async (id) => finished((await table()).get(id ?? ""), "success"),

  async newestFirst() {
    return (await finished((await table()).getAll(), "success")).sort((a, b) => b.changed - a.changed);
  },

  // Stores what `change` makes of the draft as it is now. It is one transaction, so two tabs lose nothing.
  async update(id, change) {
    const store = await table("readwrite");
    const draft = { id, ...change(await finished(store.get(id), "success")), changed: Date.now() };
    store.put(draft);
    await finished(store.transaction, "complete");
    return draft;
  },

  async remove(id) {
    const store = await table("readwrite");
    store.delete(id);
    await finished(store.transaction, "complete");
  },
};

// Returns a function that saves each new value of a draft's `field`, and gives the draft.
// It goes on in a new draft if this one has been used, or another tab has changed it.
export function autosaver(draft, field) {
  let saving = Promise.resolve(draft ?? { id: newId() });
  return (value) => {
    const saved = saving.then((last) =>
      drafts.update(last.id, (stored = last) => {
        if (stored[field] === value) return stored;
        const isOurs = stored[field] === last[field] && !stored.isUsed;
        return { ...stored, id: isOurs ? last.id : newId(), isUsed: false, [field]: value };
      }),
    );
    const before = saving;
    saving = saved.catch(() => before);
    return saved;
  };
}
