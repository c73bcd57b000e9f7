#!/usr/bin/env bash
# Builds @tensorflow/tfjs-node against conda-forge's libtensorflow, for networks where its own download is blocked.
# Run it in the folder whose node_modules holds zhpipe, or in a checkout. It needs micromamba, make and g++.
#   setup-tfjs-node.sh [FOLDER_FOR_LIBTENSORFLOW]
set -euo pipefail

library=$(realpath -m "${1:-${XDG_CACHE_HOME:-$HOME/.cache}/zhpipe/libtensorflow}")
package=node_modules/@tensorflow/tfjs-node

if node -e "require('@tensorflow/tfjs-node')" 2>/dev/null; then
  echo 'tfjs-node is ready.'
  exit 0
fi
if [ ! -e "$library/lib/libtensorflow.so" ]; then
  command -v micromamba >/dev/null || { echo 'micromamba is needed: https://mamba.readthedocs.io' >&2; exit 1; }
  micromamba create -y -q -p "$library" -c conda-forge 'libtensorflow=2.13.1=cpu*'
fi

# npm will not add an optional peer to the package that declares it, so install apart and link it in.
home="$library/addon"
mkdir -p "$home"
(
  cd "$home"
  node -e "require('@tensorflow/tfjs-node')" 2>/dev/null && exit 0
  npm install --prefix . --ignore-scripts @tensorflow/tfjs-node@4.22
  cd "$package"
  mkdir -p deps
  ln -sfn "$library/lib" deps/lib
  ln -sfn "$library/include" deps/include
  "$home/node_modules/.bin/node-pre-gyp" install --build-from-source \
    --nodedir="$(node -p "path.resolve(process.execPath, '../..')")"
)
mkdir -p "$(dirname "$package")"
rm -rf "$package"
ln -s "$home/$package" "$package"
node -e "require('@tensorflow/tfjs-node')"
echo 'tfjs-node is ready.'
