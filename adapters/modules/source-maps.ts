import { SourceMap, type SourceMapPayload } from 'node:module'
import { createJiti, type JitiOptions } from 'jiti'
import { parseJson } from '../../core/objects/json/json-text.js'

const INLINE_MAP = /\/\/# sourceMappingURL=data:[^,]*,([\w+/=]+)\s*$/
const PLACE = /:(\d+):(\d+)(\)?)$/

/** By file, in base64 until a stack needs it. */
const maps = new Map<string, string | SourceMap>()

function mappedFrame(frame: string): string {
  const place = PLACE.exec(frame)
  // The first line shares its columns with the loader's wrapper.
  if (!place || place[1] === '1') return frame
  const start = frame.slice(0, place.index)
  const [file, kept] = [...maps].find(([each]) => start.endsWith(each)) ?? []
  if (file === undefined || kept === undefined) return frame
  const map =
    typeof kept === 'string'
      ? new SourceMap(parseJson(Buffer.from(kept, 'base64').toString()) as SourceMapPayload)
      : kept
  maps.set(file, map)
  const entry = map.findEntry(Number(place[1]) - 1, Number(place[2]) - 1)
  return 'originalLine' in entry
    ? `${start}:${entry.originalLine + 1}:${entry.originalColumn + 1}${place[3]}`
    : frame
}

function mapStacks(): void {
  const prepare = Error.prepareStackTrace as typeof Error.prepareStackTrace | undefined
  Error.prepareStackTrace = (error, sites): unknown => {
    const stack: unknown = prepare ? prepare(error, sites) : [error, ...sites].map(String).join('\n    at ')
    return typeof stack === 'string' ? stack.split('\n').map(mappedFrame).join('\n') : stack
  }
}

/** Makes stacks point into the source of what jiti compiles. Node's own source maps do not reach that code. */
export function withSourceMaps(): Pick<JitiOptions, 'sourceMaps' | 'transform'> {
  const { transform } = createJiti(import.meta.url, { fsCache: false }).options
  return {
    sourceMaps: true,
    transform(options) {
      const result = transform?.(options) ?? { code: options.source }
      const [, map] = INLINE_MAP.exec(result.code) ?? []
      if (map === undefined || options.filename === undefined) return result
      if (maps.size === 0) mapStacks()
      maps.set(options.filename, map)
      return result
    },
  }
}
