// Schedules repeat the members' names, which in a large fleet would fill the status. Packed JSON has
// `"#<position>"` for each string that is one of a list of names, and doubles any other leading `#`.

const JSON_STRING = /"(?:[^"\\]|\\.)*"/g

export function packerOf(names: readonly string[]): (json: string) => string {
  const short = new Map(names.map((name, index) => [JSON.stringify(name), `"#${index.toString(36)}"`]))
  return (json) =>
    json.replace(JSON_STRING, (text) => short.get(text) ?? (text[1] === '#' ? `"#${text.slice(1)}` : text))
}

export const unpack = (json: string, names: readonly string[]): string =>
  json.replace(JSON_STRING, (text) => {
    if (text[1] !== '#') return text
    return text[2] === '#' ? `"${text.slice(2)}` : JSON.stringify(names[parseInt(text.slice(2), 36)] ?? '')
  })
