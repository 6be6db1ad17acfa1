const HOST = String.raw`(?:[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*|\[[a-f\d:]+\])(?::\d+)?`
const REGISTRY = new RegExp(`^${HOST}$`, 'i')
const PATH_PART = /^[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*$/
const UNTAGGED_OR_LATEST =
  /^(.*?)(?::latest(?:@(?:sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}))?)?$/s
const MAX_PATH_LENGTH = 255

function isRepository(name: string): boolean {
  const parts = name.split('/')
  const [first = ''] = parts
  const hasRegistry =
    parts.length > 1 && (/[.:A-Z]/.test(first) || first === 'localhost') && REGISTRY.test(first)
  const path = hasRegistry ? parts.slice(1) : parts
  const length = path.join('/').length + (parts.length === 1 ? 'library/'.length : 0)
  return length <= MAX_PATH_LENGTH && path.every((part) => PATH_PART.test(part))
}

/** `Always` for a well-formed image that means the tag `latest`. A digest alone does not, nor does an image id. */
export function defaultPullPolicy(image: string): 'Always' | 'IfNotPresent' {
  const name = UNTAGGED_OR_LATEST.exec(image)?.[1] ?? ''
  return isRepository(name) && !/^[a-f\d]{64}$/.test(image) ? 'Always' : 'IfNotPresent'
}
