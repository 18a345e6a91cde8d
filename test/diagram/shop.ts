/** A small AWS project with a network, a stack, glue, an unused block and nested modules. It needs no provider to be drawn. */
export const SHOP = {
  'network.tf': `
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "public" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, 1)
}

resource "aws_subnet" "private" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, 2)
}

resource "aws_lb" "front" {
  load_balancer_type = "application"
  subnets            = [aws_subnet.public.id, aws_subnet.private.id]
}
`,
  'compute.tf': `
variable "web_count" {
  default = 3
}

locals {
  bucket_arn = aws_s3_bucket.images.arn
}

resource "aws_instance" "web" {
  count         = var.web_count
  ami           = "ami-0abcdef"
  instance_type = "t3.medium"
  subnet_id     = aws_subnet.private.id
  user_data     = "store \${local.bucket_arn}"
}

resource "aws_instance" "bastion" {
  count     = var.web_count > 5 ? 1 : 0
  subnet_id = aws_subnet.public.id
}

module "orders" {
  source     = "./orders"
  subnet_ids = [aws_subnet.private.id]
}

module "cdn" {
  source     = "example/cdn/aws"
  depends_on = [aws_lb.front]
}
`,
  'storage.tf': `
resource "aws_s3_bucket" "images" {
  bucket = "shop-images"
}

resource "aws_s3_bucket_versioning" "images" {
  bucket = aws_s3_bucket.images.id
  versioning_configuration {
    status = "Enabled"
  }
}
`,
  'orders/main.tf': `
variable "subnet_ids" {}

resource "aws_db_subnet_group" "this" {
  subnet_ids = var.subnet_ids
}

resource "aws_db_instance" "this" {
  engine               = "postgres"
  engine_version       = "17"
  db_subnet_group_name = aws_db_subnet_group.this.name
}

module "alarms" {
  source = "./alarms"
  id     = aws_db_instance.this.id
}
`,
  'orders/alarms/main.tf': `
variable "id" {}

resource "aws_cloudwatch_metric_alarm" "load" {
  metric_name = "CPUUtilization"
  dimensions  = { DBInstanceIdentifier = var.id }
}
`,
};
