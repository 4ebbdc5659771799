import { parseAddress } from "../../flow/text.ts";
import { isWithinDomain } from "../hosts.ts";

/** Makers of compilers, runtimes and common tools whose documented installer is a script. */
const MAKERS =
  `astral.sh rustup.rs bun.sh bun.com deno.land pnpm.io volta.sh nodesource.com nodejs.org
  get.docker.com get.sdkman.io python-poetry.org bootstrap.pypa.io pyenv.run pixi.sh mise.run
  anaconda.com go.dev dot.net aka.ms microsoft.com dl.google.com sdk.cloud.google.com dl.k8s.io
  awscli.amazonaws.com get.helm.sh get.pulumi.com hashicorp.com fly.io tailscale.com ollama.com
  ollama.ai claude.ai hf.co nixos.org chocolatey.org get.scoop.sh paradigm.xyz`.split(/\s+/);

const ON_GITHUB =
  /^https:\/\/(?:raw\.githubusercontent\.com\/(?:Homebrew|nvm-sh|helm|golangci|ohmyzsh|aquasecurity|anchore)\/|github\.com\/[^/]{1,100}\/[^/]{1,100}\/releases\/)/;

/** Whether an address is a well-known toolchain's installer, or a project's published release. */
export function isToolchainInstaller(address: string): boolean {
  if (ON_GITHUB.test(address) && !address.includes("/../")) return true;
  const { host = "" } = parseAddress(address);
  return MAKERS.some((domain) => isWithinDomain(host, domain));
}
