/** Remembers a function by the identity of its argument, for as long as that lives. */
export function onceEach<Key extends object, Value extends object>(
  make: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => {
    let value = known.get(key)
    if (!value) known.set(key, (value = make(key)))
    return value
  }
}
