const ASCII = /^[ -~\n]*$/

/** The standard base64 of a text's UTF-8. */
export function encodeBase64(text: string): string {
  if (ASCII.test(text)) return btoa(text)
  let binary = ''
  for (const byte of new TextEncoder().encode(text)) binary += String.fromCharCode(byte)
  return btoa(binary)
}

/** The text whose UTF-8 was encoded, or undefined if this is not base64, or with `fatal` not UTF-8. */
export function decodeBase64(encoded: string, options?: { readonly fatal: boolean }): string | undefined {
  try {
    const binary = atob(encoded)
    if (ASCII.test(binary)) return binary
    return new TextDecoder('utf-8', options).decode(Uint8Array.from(binary, (char) => char.charCodeAt(0)))
  } catch {
    return undefined
  }
}

/** How many bytes a padded base64 text stands for. */
export const base64Length = (encoded: string): number =>
  Math.floor((encoded.length * 3) / 4) - (encoded.endsWith('==') ? 2 : encoded.endsWith('=') ? 1 : 0)
