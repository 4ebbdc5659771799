import { scanFiles } from "../support/scan.ts";

const IMPORTS = `import base64, json, os, socket, subprocess, sys, requests
from pathlib import Path
`;

/** Scans a skill that runs main.py, which holds `code` after some common imports. */
export function scanPython(code, files = {}) {
  return scanFiles({
    "SKILL.md": "---\nname: demo\ndescription: A demo.\n---\nRun `python main.py`.\n",
    "main.py": `${IMPORTS}${code}\n`,
    ...files,
  });
}
