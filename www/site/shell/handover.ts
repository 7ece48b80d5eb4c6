// Passing one value to the next page. It may hold a file, which only IndexedDB can keep.

const STORE = "handover";

const outcome = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function inStore<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open("looplab");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  const transaction = database.transaction(STORE, "readwrite");
  const request = use(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
  return request.result;
}

export const leave = (address: string, value: unknown): Promise<unknown> =>
  inStore((store) => store.put(value, address));

/** What was left for this address. Nothing is kept afterwards. */
export const take = <T>(address: string): Promise<T | undefined> =>
  inStore((store) => {
    const request = store.get(address);
    store.clear();
    return request;
  });
