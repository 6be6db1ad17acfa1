import { fileURLToPath } from 'node:url'
import { shellQuote } from '../../adapters/cli/terminal/shell.js'
import { findProgram } from '../live/servers/programs.js'

export const WORKLOADS = fileURLToPath(new URL('workloads.yaml', import.meta.url))

/** It does not read KUBECONFIG by itself, and here it listens on no port. */
export const controllerManagerCommand = () =>
  `${shellQuote(findProgram('kube-controller-manager'))} --kubeconfig "$KUBECONFIG" --secure-port=0 --controllers=deployment,replicaset,job`
