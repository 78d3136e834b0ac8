FROM python:3.12-slim

# To add the router's encoder, name the package index to take torch from, such as PyTorch's index of CPU
# builds: --build-arg TORCH_INDEX=...
ARG TORCH_INDEX
RUN if [ -n "$TORCH_INDEX" ]; then pip install --no-cache-dir --index-url "$TORCH_INDEX" torch; fi

COPY . /source
RUN pip install --no-cache-dir "/source[postgres${TORCH_INDEX:+,encoder}]" && rm -r /source \
    && useradd --create-home app && install -d -o app /data

USER app
ENV ASK_GITHUB_HOME=/data HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["ask-github"]
CMD ["serve", "--host", "0.0.0.0"]
