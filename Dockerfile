FROM python:3.12-slim

# To leave out CUDA, which is several gigabytes, pass PyTorch's CPU index: --build-arg TORCH_INDEX=...
ARG TORCH_INDEX
RUN pip install --no-cache-dir ${TORCH_INDEX:+--index-url $TORCH_INDEX} torch

COPY . /source
RUN pip install --no-cache-dir "/source[postgres]" && rm -r /source \
    && useradd --create-home app && install -d -o app /data

USER app
ENV ASK_GITHUB_HOME=/data HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["ask-github"]
CMD ["serve", "--host", "0.0.0.0"]
